#include "graph/rewriting/interpreter.h"

#include "graph/rewriting/apply.h"
#include "graph/rewriting/random_match.h"
#include "support/process/interrupt.h"

#include <inttypes.h>

typedef enum { FLOW_SUCCESS, FLOW_FAILURE, FLOW_BREAK, FLOW_HALT } ControlFlow;

struct Gp2Interpreter {
    const GraphProgram *program;
    RewriteLimits limits;
    RuleEvaluator evaluator;
    RuleMatcher *matchers;
    Journal journal;
    size_t max_bytes;
    RewriteResult result;
};

Gp2Interpreter *interpreter_new(const GraphProgram *program, RewriteLimits limits) {
    Gp2Interpreter *interpreter = g_new0(Gp2Interpreter, 1);
    interpreter->program = program;
    interpreter->limits = limits;
    interpreter->evaluator.atoms = g_string_new(nullptr);
    interpreter->matchers = matchers_new(program, &interpreter->evaluator);
    return interpreter;
}

void interpreter_free(Gp2Interpreter *interpreter) {
    matchers_free(interpreter->matchers, interpreter->program->rules->len);
    journal_clear(&interpreter->journal);
    g_string_free(interpreter->evaluator.atoms, TRUE);
    g_free(interpreter);
}

static ControlFlow execute_statement(Gp2Interpreter *interpreter, const Gp2Statement *statement);

static RuleMatcher *find_first_match(Gp2Interpreter *interpreter, const Gp2Statement *call) {
    for (guint index = 0; index < call->parts->len; index++) {
        RuleMatcher *matcher = &interpreter->matchers[((const GraphRule *)call->parts->pdata[index])->index];
        if (matcher_find(matcher))
            return matcher;
    }
    return nullptr;
}

static ControlFlow call_rules(Gp2Interpreter *interpreter, const Gp2Statement *call) {
    RuleEvaluator *evaluator = &interpreter->evaluator;
    interpreter->result.offset = call->offset;
    if (!consume_ticks(evaluator, TICKS_PER_STEP))
        return FLOW_HALT;
    RuleMatcher *matcher = call->kind == STATEMENT_FIRST_RULE ? find_first_match(interpreter, call)
                                                              : draw_match(interpreter->matchers, call);
    if (!matcher)
        return evaluator->halt ? FLOW_HALT : FLOW_FAILURE;
    apply_rule(evaluator, &interpreter->journal, matcher->searcher.rule, &matcher->searcher.match);
    interpreter->result.applications++;
    matchers_compact_log(interpreter->matchers, interpreter->program->rules->len, evaluator->host);
    if (host_get_byte_count(evaluator->host) + journal_get_byte_count(&interpreter->journal) >
        interpreter->max_bytes)
        evaluator->halt = HALT_MEMORY;
    return evaluator->halt ? FLOW_HALT : FLOW_SUCCESS;
}

/* Executes a loop body or a procedure, and counts one step even if it calls no rule. */
static ControlFlow execute_counted(Gp2Interpreter *interpreter, const Gp2Statement *statement) {
    uint64_t initial_ticks = interpreter->evaluator.ticks;
    ControlFlow flow = execute_statement(interpreter, statement);
    if (interpreter->evaluator.ticks > initial_ticks ||
        consume_ticks(&interpreter->evaluator, TICKS_PER_STEP))
        return flow;
    interpreter->result.offset = statement->offset;
    return FLOW_HALT;
}

/* Executes `statement`, and rolls it back if it fails or if `always_roll_back` is set. */
static ControlFlow execute_transaction(Gp2Interpreter *interpreter, const Gp2Statement *statement,
                                       bool always_roll_back) {
    size_t checkpoint = journal_checkpoint(&interpreter->journal);
    ControlFlow flow = execute_counted(interpreter, statement);
    if (flow == FLOW_FAILURE || always_roll_back)
        journal_rollback(&interpreter->journal, checkpoint);
    else
        journal_commit(&interpreter->journal);
    return flow;
}

static ControlFlow execute_statement(Gp2Interpreter *interpreter, const Gp2Statement *statement) {
    const Gp2Statement *const *parts = (const Gp2Statement *const *)statement->parts->pdata;
    ControlFlow flow = FLOW_SUCCESS;
    switch (statement->kind) {
    case STATEMENT_SKIP:
        return FLOW_SUCCESS;
    case STATEMENT_FAIL:
        interpreter->result.offset = statement->offset;
        return FLOW_FAILURE;
    case STATEMENT_BREAK:
        return FLOW_BREAK;
    case STATEMENT_PROCEDURE:
        return execute_counted(interpreter, parts[0]);
    case STATEMENT_SEQUENCE:
        for (guint index = 0; index < statement->parts->len && flow == FLOW_SUCCESS; index++)
            flow = execute_statement(interpreter, parts[index]);
        return flow;
    case STATEMENT_IF:
    case STATEMENT_TRY:
        flow = execute_transaction(interpreter, parts[0], statement->kind == STATEMENT_IF);
        return flow == FLOW_HALT ? flow : execute_statement(interpreter, parts[flow == FLOW_SUCCESS ? 1 : 2]);
    case STATEMENT_LOOP:
        while (flow == FLOW_SUCCESS)
            flow = execute_transaction(interpreter, parts[0], false);
        return flow == FLOW_HALT ? flow : FLOW_SUCCESS;
    case STATEMENT_OR:
        return execute_statement(interpreter, parts[random_below(interpreter->evaluator.random, 2)]);
    default:
        return call_rules(interpreter, statement);
    }
}

RewriteResult interpreter_run(Gp2Interpreter *interpreter, Host *host, Random *random) {
    RuleEvaluator *evaluator = &interpreter->evaluator;
    *evaluator = (RuleEvaluator){host, random, evaluator->atoms,
                                 .tick_limit = interpreter->limits.steps * TICKS_PER_STEP,
                                 .deadline = interpreter->limits.deadline};
    interpreter->journal.host = host;
    interpreter->max_bytes = host_get_byte_count(host) + interpreter->limits.bytes;
    interpreter->result = (RewriteResult){0};
    matchers_reset(interpreter->matchers, interpreter->program->rules->len, host);
    bool succeeded = execute_statement(interpreter, interpreter->program->main) == FLOW_SUCCESS;
    RewriteResult result = interpreter->result;
    result.succeeded = succeeded;
    result.halt = evaluator->halt;
    result.steps = evaluator->ticks / TICKS_PER_STEP;
    if (result.halt == HALT_RUNTIME_ERROR) {
        result.error_message = evaluator->error_message;
        result.offset = evaluator->error_offset;
    }
    return result;
}

static char *format_cause(RewriteLimits limits, const RewriteResult *result) {
    switch (result->halt) {
    case HALT_RUNTIME_ERROR:
        return g_strdup(result->error_message);
    case HALT_STEPS:
        return g_strdup_printf("stopped here at the limit of %" PRIu64
                               " steps; if the program terminates, raise --max-steps",
                               limits.steps);
    case HALT_MEMORY:
        return g_strdup_printf(
            "stopped here, having grown by %zu MiB; if the program terminates, raise --memory",
            limits.bytes >> 20);
    case HALT_INTERRUPT:
        return g_strdup(limits.deadline > 0 && !is_interrupt_pending() ? "timed out here; raise --timeout"
                                                                       : "interrupted here");
    default:
        return g_strdup("this command failed, and no enclosing command catches the failure");
    }
}

char *format_failure_reason(const GraphProgram *program, RewriteLimits limits, const RewriteResult *result) {
    g_autofree char *cause = format_cause(limits, result);
    g_autoptr(GError) located = nullptr;
    fail_in_program(&located, program, result->offset, "%s", cause);
    return g_strdup(located->message);
}
