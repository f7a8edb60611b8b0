"""Generated end-game reports of fictional games, in shuffled layouts and with the damage of OCR."""
