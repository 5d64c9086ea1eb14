% With -n 1, -k 1 takes the lane and pays the toll, but -k 2 sees the toll coming.

main(min([seq([lane, bridge]), seq([road, eps])])).

def(bridge, toll).

action(lane, 1).
action(road, 3).
action(toll, 10).
