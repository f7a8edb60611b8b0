-- A score as it is printed: two decimals, halves rounded up. The cast drops floating-point dust first.
CREATE MACRO printed(score) AS round(score::DECIMAL(18, 9), 2);

CREATE MACRO setting(wanted) AS (SELECT value FROM settings WHERE name = wanted);

-- The medium whose list a game belongs to.
CREATE MACRO list_medium(medium) AS CASE WHEN setting('pool_media')::BOOLEAN THEN 'all' ELSE medium END;

-- The DragonsTeeth score of so many points in so many games. Every list, page and estimate uses these two.
CREATE MACRO experience_factor(games) AS
    CASE WHEN setting('exact_factor')::BOOLEAN THEN 1 - pow(0.7, games) ELSE round(1 - pow(0.7, games), 2) END;

CREATE MACRO dragonsteeth_score(points, games) AS points / games * experience_factor(games);

-- Points are whole 420ths, and whole numbers add up alike in any order.
CREATE MACRO in_420ths(points) AS round(points * 420)::BIGINT;

-- The sum of the squared distances of some points from their mean.
CREATE MACRO scatter(points) AS
    (sum(in_420ths(points) * in_420ths(points)) - pow(sum(in_420ths(points)), 2) / count(points)) / (420 * 420);

-- The standard error of mean points. The medium's spread counts as one more game, or two wins would look certain.
CREATE MACRO error_of_mean(scattered, games, spread) AS sqrt(greatest(scattered, 0) + spread * spread) / games;
