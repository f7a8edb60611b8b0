-- One row per starter on each board of a tournament.
FROM round_scores WHERE game_id IS NOT NULL
