-- A score as it is printed: two decimals, halves rounded up. The cast drops floating-point dust first.
CREATE MACRO printed(score) AS round(score::DECIMAL(18, 9), 2);

CREATE MACRO setting(wanted) AS (SELECT value FROM settings WHERE name = wanted);

-- The medium whose list a game belongs to.
CREATE MACRO list_medium(medium) AS CASE WHEN setting('pool_media')::BOOLEAN THEN 'all' ELSE medium END;
