"""How a game was played."""

MEDIA = ("postal", "judge", "online", "face-to-face")
