"""What each message looks like. These are pure functions that build Discord's own JSON.

discord.py's views are not used: they hold state in the process, and every press here is routed by its id alone.
Those ids are in messages already posted, so an action's name and arguments never change.
"""
