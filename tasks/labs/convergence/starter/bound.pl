% programs(+Metarules, +Predicates, +BodyLiterals, +Clauses, -Count)
programs(_, _, _, _, 1).

% examples_needed(+Programs, +Epsilon, +Delta, -Examples)
examples_needed(_, _, _, 1).
