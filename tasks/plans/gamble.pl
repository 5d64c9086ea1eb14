% Roll a die up to three times, and win what the last roll shows. When should you stop? Expectimax finds that
% the game is worth 14/3. With -n 0 the policy is drawn.

search(expectimax).
main(rolls_left(3)).

action(roll, 0).
action(take(Pips), Cost) :- Cost is -Pips.

def(rolls_left(Rolls), seq([roll, choice(Faces)])) :-
    Rolls > 0,
    Left is Rolls - 1,
    findall(min([take(Pips), rolls_left(Left)]), between(1, 6, Pips), Faces).
