"""Where the bot is no member, it can post only as a follow-up to somebody's interaction, and only five to each."""

from dataclasses import dataclass

from bot.chat.delivery.messages import Token

# Of a token's five, one is left for its own press to use, and one for a result.
ORDINARY_POSTS, POSTS_WITH_RESULT = 3, 4
MOST_KEPT = 4


@dataclass(slots=True, repr=False)
class _Loan:
    token: Token
    posts: int


class Loans:
    """The tokens of one channel's latest interactions."""

    def __init__(self) -> None:
        self._loans: dict[str, _Loan] = {}

    def add(self, token: Token, posts: int = 0) -> None:
        self._loans.setdefault(token.secret, _Loan(Token(token.secret, token.expires), posts))
        if len(self._loans) > MOST_KEPT:
            del self._loans[min(self._loans, key=lambda secret: self._loans[secret].token.expires)]

    def take(self, live_at: float, most_posts: int = ORDINARY_POSTS) -> Token | None:
        """The one that will last longest, for one post."""
        usable = [loan for loan in self._loans.values() if loan.posts < most_posts and loan.token.expires > live_at]
        if not usable:
            return None
        loan = max(reversed(usable), key=lambda loan: loan.token.expires)
        loan.posts += 1
        return loan.token
