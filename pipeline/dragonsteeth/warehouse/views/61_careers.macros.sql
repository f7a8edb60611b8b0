-- One row per system, medium and person, over the games that had ended by a day. A null day is the build's.
CREATE MACRO career_totals(day) AS TABLE
SELECT system, list_medium(g.medium) AS medium, person_id,
    count(DISTINCT game_number)::INTEGER AS games,
    max(ended_on) AS last_finish,
    CASE WHEN system = 'calhamer' THEN sum(in_420ths(figure)) / 420 ELSE arg_max(figure, game_number) END AS score
FROM (FROM career_seats UNPIVOT (figure FOR system IN (calhamer, jdpr, ghost))) JOIN games g USING (game_id)
WHERE coalesce(ended_on <= coalesce(day::DATE, (SELECT chosen_as_of FROM build)), true)
GROUP BY system, list_medium(g.medium), person_id;

-- One row per place in each career list.
CREATE MACRO careers_as_of(day) AS TABLE
SELECT system, medium, (rank() OVER (PARTITION BY system, medium ORDER BY printed(score) DESC))::INTEGER AS rank,
    person_id, player, score, games, CASE WHEN system = 'calhamer' THEN score / games END AS average, last_finish
FROM career_totals(day) JOIN people USING (person_id);
