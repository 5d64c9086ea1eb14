#include "ilp/prover/left_recursion.h"

#include <assert.h>
#include <string.h>

const Continuation *find_repeated_ancestor(const Continuation *frame) {
    const Continuation *ancestor = frame->parent;
    for (int distance = 1; ancestor && distance <= MAX_CYCLE_FRAMES; distance++, ancestor = ancestor->parent)
        if (ancestor->call_hash == frame->call_hash)
            return ancestor;
    return nullptr;
}

static void set_parent(Continuation *frame, const Continuation *parent) {
    frame->parent = parent;
    frame->hash = hash_step(frame->own_hash, parent ? parent->hash : 0);
}

const Continuation *fold_frame_cycle(Arena *arena, const Continuation *frame, const Continuation *ancestor) {
    FrameCycle cycle = {ancestor->cycles, .top = frame};
    for (const Continuation *member = frame; member != ancestor; member = member->parent, cycle.length++)
        cycle.hash = hash_step(cycle.hash, member->own_hash);
    for (const FrameCycle *known = ancestor->cycles; known; known = known->next)
        if (known->hash == cycle.hash)
            return nullptr;
    Continuation *folded = arena_alloc(arena, sizeof *folded);
    *folded = (Continuation){.cycles = memcpy(arena_alloc(arena, sizeof cycle), &cycle, sizeof cycle),
                             .own_hash = cycle.hash + (ancestor->cycles ? ancestor->own_hash : 1),
                             .call_hash = frame->call_hash,
                             .output_count = frame->output_count,
                             .pending = UINT32_MAX / 2};
    set_parent(folded, ancestor->cycles ? ancestor->parent : ancestor);
    return folded;
}

static size_t get_frame_size(const Continuation *frame) {
    size_t terms =
        frame->clause ? frame->result_count + frame->clause->template->variables + frame->output_count : 0;
    return sizeof *frame + terms * sizeof(Term);
}

const Continuation *unfold_frame_cycle(Arena *arena, const Continuation *folded, const FrameCycle *cycle) {
    const Continuation *members[MAX_CYCLE_FRAMES] = {cycle->top}, *parent = folded;
    assert(cycle->length >= 1 && cycle->length <= MAX_CYCLE_FRAMES);
    for (int index = 1; index < cycle->length; index++)
        members[index] = members[index - 1]->parent;
    for (int index = cycle->length - 1; index >= 0; index--) {
        size_t size = get_frame_size(members[index]);
        Continuation *copy = memcpy(arena_alloc(arena, size), members[index], size);
        set_parent(copy, parent);
        copy->pending = parent->pending;
        parent = copy;
    }
    return parent;
}
