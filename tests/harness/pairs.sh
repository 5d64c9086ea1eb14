# shellcheck shell=bash

# create_pairs_directory N: writes the Popper task `pairs`. An object is positive if its colour and its shape have the
# same number, up to N, so the answer is N clauses of three literals.
create_pairs_directory() {
    local colour shape
    mkdir pairs
    echo 'head_pred(wanted,1).' >pairs/bias.pl
    for ((colour = 1; colour <= $1; colour++)); do
        echo "body_pred(colour$colour,1). body_pred(shape$colour,1)." >>pairs/bias.pl
        for ((shape = 1; shape <= $1; shape++)); do
            printf 'colour%d(t%d_%d).\nshape%d(t%d_%d).\n' $colour $colour $shape $shape $colour $shape
            echo "$([ $colour = $shape ] && echo pos || echo neg)(wanted(t${colour}_$shape))." >&3
        done
    done 3>&1 >pairs/bk.pl | sort >pairs/exs.pl
    sort -o pairs/bk.pl pairs/bk.pl
}
