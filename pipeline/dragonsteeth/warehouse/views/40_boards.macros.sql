-- How many of a board's seven values are greater than one.
CREATE MACRO above(seven, one) AS
    (seven[1] > one)::INTEGER + (seven[2] > one)::INTEGER + (seven[3] > one)::INTEGER + (seven[4] > one)::INTEGER
    + (seven[5] > one)::INTEGER + (seven[6] > one)::INTEGER + (seven[7] > one)::INTEGER;

-- Detour's 4, 3, 2, 1 for a survivor, with ties taking the lowest place.
CREATE MACRO detour_bonus(centers, lowest_place) AS CASE WHEN centers > 0 THEN greatest(5 - lowest_place, 0) ELSE 0 END;

-- The prizes of the first so many places, added up.
CREATE MACRO prizes_to(place, first, second, third) AS
    CASE place WHEN 0 THEN 0 WHEN 1 THEN first WHEN 2 THEN first + second ELSE first + second + third END;

-- Powers level on centers take the mean of the prizes that they span.
CREATE MACRO prize(ahead, level, first, second, third) AS
    (prizes_to(ahead + level, first, second, third) - prizes_to(ahead, first, second, third)) / level;

CREATE MACRO dipcon(centers, top, leaders) AS CASE
    WHEN top <= 8 OR centers = 0 THEN centers
    WHEN centers = top THEN centers + 2 * (leaders = 1)::INTEGER
    WHEN centers < top THEN greatest(8 - (top - centers), 1) END;

CREATE MACRO tribute(top, survivors) AS least(66 / survivors, greatest(top - 6, 0));
