"""What games share: dealing, tricks and trumps, and sampling hidden cards."""
