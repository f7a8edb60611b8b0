-- One system's figures for a person, as an aggregate over their seats.
CREATE MACRO career_in(name, figure, total, repeated, ended_on) AS {
    'system': name,
    'games': count(CASE WHEN NOT repeated THEN figure END)::INTEGER,
    'last_finish': max(CASE WHEN figure IS NOT NULL THEN ended_on END),
    'score': total
};

-- One row per system, medium and person, over the games that had ended by a day. A null day is the build's.
CREATE MACRO career_totals(day) AS TABLE
FROM (
    SELECT medium, person_id, unnest([
        career_in('calhamer', calhamer, sum(in_420ths(calhamer)) / 420, repeated, ended_on),
        career_in('jdpr', jdpr, arg_max(jdpr, game_number), repeated, ended_on),
        career_in('ghost', ghost, arg_max(ghost, game_number), repeated, ended_on)
    ], recursive := true)
    FROM career_seats JOIN (SELECT game_id, ended_on, list_medium(medium) AS medium FROM games) USING (game_id)
    WHERE coalesce(ended_on <= coalesce(day::DATE, (SELECT chosen_as_of FROM build)), true)
    GROUP BY medium, person_id
)
WHERE games > 0;

-- One row per place in each career list.
CREATE MACRO careers_as_of(day) AS TABLE
SELECT system, medium, (rank() OVER (PARTITION BY system, medium ORDER BY printed(score) DESC))::INTEGER AS rank,
    person_id, player, score, games, CASE WHEN system = 'calhamer' THEN score / games END AS average, last_finish
FROM career_totals(day) JOIN people USING (person_id);
