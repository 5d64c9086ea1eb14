% A robot with two hands and two bags sorts a row of letters by their numbers. Each comparison costs 1.
%
% The shortest programs include bubble sort, in O(n^2); the cheapest is quicksort, in O(n log n). The problem is from
% Cropper and Muggleton, "Learning efficient logical robot strategies involving composable objects" (2015).

max_clauses(4).

metarule(chain,   [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(tailrec, [P,Q],   [P,A,B], [[Q,A,C],@(advances(A,C)),[P,C,B]]).

body_pred(compare_adjacent/2).
body_pred(decrement_end/2).
body_pred(go_to_start/2).
body_pred(pick_up/2).
body_pred(split/2).
body_pred(combine/2).

% In robot(Row, Place, Intervals, Load), positions count from 0, and Intervals queues the Start-End that are still to
% sort. Load is nothing, pivot(Letter) or bags(Smaller, Pivot, Larger). What the robot carries is missing from Row.

% Swaps this letter and the next if they are out of order, and steps right.
compare_adjacent(robot(Row, Place, [Start-End|Queue], nothing), robot(Swapped, Next, [Start-End|Queue], nothing)) :-
    Place >= Start,
    Place < End,
    Next is Place + 1,
    cut_row(Place, Row, Behind, [X,Y|Ahead]),
    msort([X,Y], [Low,High]),
    append(Behind, [Low,High|Ahead], Swapped).

% At the interval's end, shortens it by one.
decrement_end(robot(Row, End, [Start-End|Queue], nothing), robot(Row, End, Intervals, nothing)) :-
    Last is End - 1,
    unsorted([Start-Last], Left),
    append(Left, Queue, Intervals).

go_to_start(robot(Row, _, Intervals, nothing), robot(Row, Start, Intervals, nothing)) :-
    ( Intervals = [First-_|_] -> Start = First ; Start = 0 ).

% At the interval's start, takes the letter there as the pivot.
pick_up(robot(Row, Start, [Start-End|Queue], nothing), robot(Rest, Start, [Start-End|Queue], pivot(Pivot))) :-
    cut_row(Start, Row, Behind, [Pivot|Ahead]),
    append(Behind, Ahead, Rest).

% Walks to the interval's end, bagging each letter, and queues the intervals that the two bags will fill.
split(robot(Row, Start, [Start-End|Queue], pivot(Pivot)),
      robot(Rest, End, [Start-End|Longer], bags(Smaller, Pivot, Larger))) :-
    cut_row(Start, Row, Behind, Here),
    Count is End - Start,
    cut_row(Count, Here, Letters, Ahead),
    append(Behind, Ahead, Rest),
    partition(>(Pivot), Letters, Smaller, Larger),
    length(Smaller, Below),
    Before is Start + Below - 1,
    After is Before + 2,
    unsorted([Start-Before, After-End], Parts),
    append(Queue, Parts, Longer).

% Walks back, laying down the larger bag, the pivot and the smaller bag, and drops the interval.
combine(robot(Row, End, [Start-End|Queue], bags(Smaller, Pivot, Larger)), robot(Filled, Start, Queue, nothing)) :-
    cut_row(Start, Row, Behind, Ahead),
    append([Behind, Smaller, [Pivot], Larger, Ahead], Filled).

cut_row(Place, Row, Behind, Ahead) :- length(Behind, Place), append(Behind, Ahead, Row).

unsorted(Intervals, Long) :- findall(Start-End, ( member(Start-End, Intervals), Start < End ), Long).

% A recursive call must move the robot right, or shorten the intervals.
advances(robot(_, From, Before, _), robot(_, To, After, _)) :-
    ( To > From -> true ; span(Before, 0, More), span(After, 0, Less), Less < More ).

span([], Total, Total).
span([Start-End|Intervals], Sum, Total) :- Next is Sum + End - Start, span(Intervals, Next, Total).

resource_cost(compare_adjacent(_, _), 1).
resource_cost(split(robot(_, _, [Start-End|_], _), _), Comparisons) :- Comparisons is End - Start.

pos(Job) :- job([2,1], Job).
pos(Job) :- job([3,5,1,4,2], Job).
pos(Job) :- job([6,2,9,4,8,1,7,3,5], Job).
pos(Job) :- job([8,13,3,11,6,14,1,9,5,12,2,10,7,4], Job).

test_pos(Job) :- job([1,2,3], Job).
test_pos(Job) :- job([6,5,4,3,2,1], Job).
test_pos(Job) :- job([4,7,4,1,7,2,4,9], Job).
test_pos(Job) :- job([17,4,22,9,13,1,20,6,15,24,11,3,19,8,23,12,2,16,7,21,10,18,5,14], Job).

% Only the row is given in the goal.
job(Row, sorter(robot(Row, 0, [0-End], nothing), robot(Sorted, _, _, _))) :-
    length(Row, Length),
    End is Length - 1,
    msort(Row, Sorted).

sample(Size, Job) :- Size > 1, numlist(1, Size, Letters), random_permutation(Letters, Row), job(Row, Job).

% For `metaphi compare --trials`: rows of 2 to 24 letters, as in the paper.
random_pos(Job) :- random_between(2, 24, Size), sample(Size, Job).
