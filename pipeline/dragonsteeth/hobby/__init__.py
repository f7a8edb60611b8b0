"""The vocabulary that every stage shares: powers, seasons, game numbers, dates, contact details."""
