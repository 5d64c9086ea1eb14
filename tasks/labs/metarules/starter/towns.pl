body_pred(road/2).
body_pred(port/1).

max_clauses(2).

% One-way roads.
road(ash, birch).  road(birch, cove).  road(cove, dale).  road(dale, elm).
road(elm, firth).  road(firth, glen).  road(birch, holm). road(holm, inch).

port(cove).  port(firth).  port(inch).
