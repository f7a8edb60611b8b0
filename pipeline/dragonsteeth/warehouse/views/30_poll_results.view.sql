-- One row per entry in each poll, whether it was counted from ballots or printed in a zine.
SELECT poll, year, category, rank, entry, score, votes, 'computed' AS origin,
    eligibility, mean, matrix_points, ballots, method, settings, source, NULL::INTEGER AS line
FROM counted_polls
UNION ALL
SELECT poll, year, category, rank, entry, score, votes, 'printed', NULL, NULL, NULL, NULL, NULL, NULL, source, line
FROM published_polls
