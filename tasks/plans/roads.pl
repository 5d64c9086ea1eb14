% The shortest path from Aston to Holt, by A*. Each estimate is the straight-line distance. Hill climbing (--method
% hill-climbing) takes the nearest town each time, and finds a longer path.

search(astar).
main(at(aston)).

road(aston, brook, 2).  road(aston, cray, 5).   road(aston, dale, 7).
road(brook, elm, 3).    road(brook, cray, 4).   road(cray, ford, 4).
road(cray, dale, 6).    road(dale, glen, 3).    road(elm, ford, 7).
road(elm, holt, 13).    road(ford, holt, 5).    road(glen, holt, 6).

action(drive(From, To), Miles) :- road(From, To, Miles).

def(at(holt), eps).
def(at(Town), seq([drive(Town, Next), at(Next)])) :- road(Town, Next, _).

estimate(at(aston), 12).  estimate(at(brook), 11).  estimate(at(cray), 8).  estimate(at(dale), 8).
estimate(at(elm), 10).    estimate(at(ford), 5).    estimate(at(glen), 6).
