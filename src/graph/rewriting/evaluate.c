#include "graph/rewriting/evaluate.h"

#include "support/process/interrupt.h"

constexpr int POLL_INTERVAL_TICKS = 1 << 16;
constexpr int BYTES_PER_TICK = 64;

void poll_limits(RuleEvaluator *evaluator) {
    evaluator->next_poll = MIN(evaluator->ticks + POLL_INTERVAL_TICKS, evaluator->tick_limit);
    bool is_timed_out = evaluator->deadline > 0 && get_monotonic_seconds() > evaluator->deadline;
    if (evaluator->halt == HALT_NONE)
        evaluator->halt = evaluator->ticks > evaluator->tick_limit ? HALT_STEPS
                          : is_timed_out || is_interrupt_pending() ? HALT_INTERRUPT
                                                                   : HALT_NONE;
}

static int64_t raise_runtime_error(RuleEvaluator *evaluator, const Gp2Formula *formula, const char *cause) {
    if (evaluator->halt == HALT_NONE) {
        evaluator->halt = HALT_RUNTIME_ERROR;
        evaluator->error_message = cause;
        evaluator->error_offset = formula->offset;
    }
    return 0;
}

static int32_t get_matched_node(const RuleMatch *match, const Gp2Formula *formula, int part) {
    return match->items[ITEM_NODE][formula->parts[part]->number];
}

static int64_t get_length(const RuleMatch *match, const Gp2Formula *variable) {
    ByteSlice value = match->values[variable->number];
    switch (variable->type) {
    case TYPE_LIST:
        return count_atoms(value);
    case TYPE_CHAR:
    case TYPE_STRING:
        return value.size;
    default:
        return atom_is_integer(value) ? 1 : atom_get_characters(value).size;
    }
}

/* Intermediate results have 63 bits, so that a range or a quotient cannot overflow. */
static int64_t apply_operator(RuleEvaluator *evaluator, const Gp2Formula *formula, const int64_t *operand) {
    __int128 left = operand[0], right = operand[1], result;
    switch (formula->kind) {
    case FORMULA_ADD:
        result = left + right;
        break;
    case FORMULA_SUBTRACT:
        result = left - right;
        break;
    case FORMULA_MULTIPLY:
        result = left * right;
        break;
    case FORMULA_DIVIDE:
        return right ? operand[0] / operand[1]
                     : raise_runtime_error(evaluator, formula, "division by zero; rule it out after `where`");
    case FORMULA_RANDOM:
        return left <= right
                   ? operand[0] + (int64_t)random_below(evaluator->random, right - left + 1)
                   : raise_runtime_error(evaluator, formula,
                                         "the range of rand_int is empty; put the lower bound first");
    default:
        return CLAMP(operand[0], operand[1], operand[2]);
    }
    return ABS(result) < INT64_C(1) << 62
               ? (int64_t)result
               : raise_runtime_error(evaluator, formula, "this expression overflows; use smaller numbers");
}

static int64_t evaluate_integer(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *formula) {
    switch (formula->kind) {
    case FORMULA_INTEGER:
        return formula->number;
    case FORMULA_VARIABLE:
        return atom_get_integer(match->values[formula->number]);
    case FORMULA_DEGREE:
        return evaluator->host->nodes[get_matched_node(match, formula, 0)].degree[formula->number];
    case FORMULA_LENGTH:
        return get_length(match, formula->parts[0]);
    default: {
        int64_t operands[3] = {0};
        for (int part = 0; part < formula->part_count; part++)
            operands[part] = evaluate_integer(evaluator, match, formula->parts[part]);
        return apply_operator(evaluator, formula, operands);
    }
    }
}

/* Appends a variable's value, or the characters of a string or concatenation. `start` is the label's offset
 * in evaluator->atoms. */
static void append_value(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *formula,
                         size_t start) {
    for (int part = 0; part < formula->part_count; part++)
        append_value(evaluator, match, formula->parts[part], start);
    if (formula->kind == FORMULA_JOIN)
        return;
    ByteSlice value = formula->kind == FORMULA_STRING ? (ByteSlice){formula->text, formula->number}
                                                      : match->values[formula->number];
    if (evaluator->atoms->len - start + value.size > MAX_LABEL_BYTES)
        raise_runtime_error(evaluator, formula,
                            "this label exceeds the limit of 1 MiB; spread it over several items");
    else if (consume_ticks(evaluator, value.size / BYTES_PER_TICK))
        g_string_append_len(evaluator->atoms, value.bytes, value.size);
}

void evaluate_list(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *list) {
    size_t start = evaluator->atoms->len;
    for (int index = 0; index < list->part_count; index++) {
        const Gp2Formula *part = list->parts[index];
        if (part->type == TYPE_INT) {
            int64_t value = evaluate_integer(evaluator, match, part);
            if (value != (int32_t)value)
                raise_runtime_error(evaluator, part,
                                    "this overflows the 32 bits of an integer; use smaller numbers");
            append_integer_atom(evaluator->atoms, (int32_t)value);
        } else if (part->type >= TYPE_ATOM) {
            append_value(evaluator, match, part, start);
        } else {
            g_string_append_c(evaluator->atoms, '"');
            append_value(evaluator, match, part, start);
            g_string_append_c(evaluator->atoms, '"');
        }
    }
}

static bool is_one_integer(const Gp2Formula *list) {
    return list->part_count == 1 && list->parts[0]->type == TYPE_INT;
}

static bool lists_equal(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *one,
                        const Gp2Formula *other) {
    if (is_one_integer(one) && is_one_integer(other)) {
        int64_t first = evaluate_integer(evaluator, match, one->parts[0]);
        return first == evaluate_integer(evaluator, match, other->parts[0]);
    }
    GString *atoms = g_string_truncate(evaluator->atoms, 0);
    evaluate_list(evaluator, match, one);
    uint32_t size = atoms->len;
    evaluate_list(evaluator, match, other);
    return slices_equal((ByteSlice){atoms->str, size}, (ByteSlice){atoms->str + size, atoms->len - size});
}

static bool has_type(const RuleMatch *match, const Gp2Formula *variable, ValueType type) {
    ByteSlice value = match->values[variable->number];
    if (type == TYPE_LIST)
        return true;
    if (variable->type == TYPE_CHAR || variable->type == TYPE_STRING)
        return type != TYPE_INT && (type != TYPE_CHAR || value.size == 1);
    if (value.size == 0)
        return false;
    ByteSlice atom = take_first_atom(&value);
    return value.size == 0 && atom_has_type(atom, type);
}

/* If `label` is not null, its value must be in evaluator->atoms. */
static bool ring_has_edge(RuleEvaluator *evaluator, EdgeRing ring, int32_t first, const int32_t end[2],
                          const Gp2Formula *label) {
    const Host *host = evaluator->host;
    for (int32_t index = first; index != NO_ITEM; index = host_ring_next(host, ring, first, index)) {
        const HostEdge *edge = &host->edges[index];
        if (edge->end[0] == end[0] && edge->end[1] == end[1] &&
            (!label ||
             ((label->mark == MARK_ANY || label->mark == edge->item.mark) &&
              slices_equal(atom_list_get_slice(&edge->item.list), slice_from_string(evaluator->atoms)))))
            return true;
    }
    return false;
}

static bool has_edge(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *test) {
    const int32_t end[2] = {get_matched_node(match, test, 0), get_matched_node(match, test, 1)};
    const Gp2Formula *label = test->part_count > 2 ? test->parts[2] : nullptr;
    if (label) {
        g_string_truncate(evaluator->atoms, 0);
        evaluate_list(evaluator, match, label);
    }
    const HostNode *source = &evaluator->host->nodes[end[0]];
    if (source->degree[RING_OUT] > MAX_SCAN_DEGREE)
        return ring_has_edge(evaluator, RING_PAIR, host_get_pair_ring(evaluator->host, end[0], end[1]), end,
                             label);
    for (int mark = 0; mark < HOST_MARK_COUNT; mark++)
        if (ring_has_edge(evaluator, RING_OUT, source->first[RING_OUT][mark], end, label))
            return true;
    return false;
}

/* Takes time linear in the visited subgraph, not in the host graph. */
static bool has_path(RuleEvaluator *evaluator, int32_t from, int32_t to) {
    const Host *host = evaluator->host;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_array_append_val(queue, from);
    host->nodes[from].reached = true;
    for (guint next = 0; next < queue->len && !host->nodes[to].reached; next++) {
        const HostNode *node = &host->nodes[g_array_index(queue, int32_t, next)];
        consume_ticks(evaluator, 1 + node->degree[RING_OUT]);
        for (int mark = 0; mark < HOST_MARK_COUNT; mark++) {
            int32_t first = node->first[RING_OUT][mark];
            for (int32_t edge = first; edge != NO_ITEM; edge = host_ring_next(host, RING_OUT, first, edge)) {
                int32_t target = host->edges[edge].end[RING_IN];
                if (!host->nodes[target].reached)
                    g_array_append_val(queue, target);
                host->nodes[target].reached = true;
            }
        }
    }
    bool found = host->nodes[to].reached;
    for (guint index = 0; index < queue->len; index++)
        host->nodes[g_array_index(queue, int32_t, index)].reached = false;
    return found;
}

bool condition_holds(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *condition) {
    Gp2Formula *const *parts = condition->parts;
    switch (condition->kind) {
    case FORMULA_NOT:
        return !condition_holds(evaluator, match, parts[0]);
    case FORMULA_AND:
        return condition_holds(evaluator, match, parts[0]) && condition_holds(evaluator, match, parts[1]);
    case FORMULA_OR:
        return condition_holds(evaluator, match, parts[0]) || condition_holds(evaluator, match, parts[1]);
    case FORMULA_EDGE:
        return has_edge(evaluator, match, condition);
    case FORMULA_PATH:
        return has_path(evaluator, get_matched_node(match, condition, 0),
                        get_matched_node(match, condition, 1));
    case FORMULA_HAS_TYPE:
        return has_type(match, parts[0], (ValueType)condition->number);
    case FORMULA_EQUAL:
        return lists_equal(evaluator, match, parts[0], parts[1]);
    default: {
        int64_t first = evaluate_integer(evaluator, match, parts[0]);
        return first < evaluate_integer(evaluator, match, parts[1]);
    }
    }
}
