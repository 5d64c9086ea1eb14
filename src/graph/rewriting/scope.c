#include "graph/rewriting/scope.h"

constexpr int MAX_WARNING_COUNT = 20;

typedef struct Gp2Scope {
    GHashTable *bindings; /* name -> ScopeBinding */
    const struct Gp2Scope *outer;
} Gp2Scope;

/* The synthesised attributes of a command. */
typedef struct {
    int height;
    const Gp2Statement *unenclosed_break; /* a break outside every loop of the command */
} StatementAttributes;

typedef struct {
    Gp2Declaration *declaration;
    Gp2Scope inner;
    enum { UNVISITED, IN_PROGRESS, RESOLVED } state;
    StatementAttributes attributes;
} ScopeBinding;

typedef struct {
    GraphProgram *program;
    GPtrArray *bindings;
    GError **error;
} NameResolver;

static void binding_free(void *pointer) {
    ScopeBinding *binding = pointer;
    g_hash_table_unref(binding->inner.bindings);
    g_free(binding);
}

static ScopeBinding *binding_new(NameResolver *resolver, Gp2Declaration *declaration, const Gp2Scope *outer) {
    ScopeBinding *binding = g_new0(ScopeBinding, 1);
    binding->declaration = declaration;
    binding->inner = (Gp2Scope){g_hash_table_new(g_str_hash, g_str_equal), outer};
    g_ptr_array_add(resolver->bindings, binding);
    return binding;
}

/* Declares the locals of every binding, including the bindings created during the loop. */
static bool declare_all(NameResolver *resolver) {
    for (guint next = 0; next < resolver->bindings->len; next++) {
        ScopeBinding *owner = resolver->bindings->pdata[next];
        GPtrArray *locals = owner->declaration->locals;
        for (guint index = 0; locals && index < locals->len; index++) {
            Gp2Declaration *local = locals->pdata[index];
            if (!g_hash_table_insert(owner->inner.bindings, (char *)local->name.text,
                                     binding_new(resolver, local, &owner->inner)))
                return fail_in_program(resolver->error, resolver->program, local->name.offset,
                                       "%s is declared twice; rename or remove one", local->name.text);
        }
    }
    return true;
}

static ScopeBinding *look_up_name(NameResolver *resolver, const Gp2Scope *scope, const Gp2Identifier *name) {
    for (; scope; scope = scope->outer) {
        ScopeBinding *binding = g_hash_table_lookup(scope->bindings, name->text);
        if (binding)
            return binding;
    }
    fail_in_program(resolver->error, resolver->program, name->offset,
                    "the %s %s is not declared here; declare it, or check its spelling",
                    g_ascii_isupper(name->text[0]) ? "procedure" : "rule", name->text);
    return nullptr;
}

static bool resolve_statement(NameResolver *resolver, const Gp2Scope *scope, Gp2Statement *statement,
                              int depth, StatementAttributes *attributes);

static bool resolve_procedure(NameResolver *resolver, ScopeBinding *binding, SourceOffset call, int depth) {
    if (binding->state == IN_PROGRESS)
        return fail_in_program(resolver->error, resolver->program, call,
                               "%s calls itself, and GP 2 has no recursion; use a loop (!)",
                               binding->declaration->name.text);
    if (binding->state == RESOLVED)
        return true;
    binding->state = IN_PROGRESS;
    bool resolved =
        resolve_statement(resolver, &binding->inner, binding->declaration->body, depth, &binding->attributes);
    binding->state = RESOLVED;
    return resolved;
}

/* A call names a set of rules, so duplicates count once. */
static bool resolve_call(NameResolver *resolver, const Gp2Scope *scope, Gp2Statement *call, int depth,
                         StatementAttributes *attributes) {
    g_autoptr(GHashTable) callees = g_hash_table_new(nullptr, nullptr);
    for (guint index = 0; index < call->names->len; index++) {
        ScopeBinding *binding = look_up_name(resolver, scope, call->names->pdata[index]);
        if (!binding)
            return false;
        Gp2Declaration *callee = binding->declaration;
        if (!callee->rule && !resolve_procedure(resolver, binding, call->offset, depth + 1))
            return false;
        if (g_hash_table_add(callees, callee))
            g_ptr_array_add(call->parts, callee->rule ? (void *)callee->rule : callee->body);
        *attributes =
            (StatementAttributes){binding->attributes.height + 1, binding->attributes.unenclosed_break};
    }
    return true;
}

static bool resolve_parts(NameResolver *resolver, const Gp2Scope *scope, Gp2Statement *parent, int depth,
                          StatementAttributes *attributes) {
    for (guint index = 0; index < parent->parts->len; index++) {
        StatementAttributes part;
        if (!resolve_statement(resolver, scope, parent->parts->pdata[index], depth + 1, &part))
            return false;
        if (part.unenclosed_break && index == 0 &&
            (parent->kind == STATEMENT_IF || parent->kind == STATEMENT_TRY))
            return fail_in_program(
                resolver->error, resolver->program, part.unenclosed_break->offset,
                "this break is in the test of an if or try, so it needs a loop in that test");
        attributes->height = MAX(attributes->height, part.height + 1);
        if (part.unenclosed_break && parent->kind != STATEMENT_LOOP)
            attributes->unenclosed_break = part.unenclosed_break;
    }
    return true;
}

static bool resolve_statement(NameResolver *resolver, const Gp2Scope *scope, Gp2Statement *statement,
                              int depth, StatementAttributes *attributes) {
    *attributes =
        (StatementAttributes){.unenclosed_break = statement->kind == STATEMENT_BREAK ? statement : nullptr};
    if (depth <= MAX_NESTING_DEPTH &&
        !(statement->names ? resolve_call : resolve_parts)(resolver, scope, statement, depth, attributes))
        return false;
    return depth + attributes->height <= MAX_NESTING_DEPTH ||
           fail_in_program(resolver->error, resolver->program, statement->offset,
                           "commands are nested more than %d deep here; flatten them", MAX_NESTING_DEPTH);
}

static void warn_of_unused_procedures(NameResolver resolver) {
    GPtrArray *warnings = resolver.program->warnings;
    for (guint index = 0; index < resolver.bindings->len && warnings->len < MAX_WARNING_COUNT; index++) {
        ScopeBinding *binding = resolver.bindings->pdata[index];
        g_autoptr(GError) procedure_error = nullptr;
        resolver.error = &procedure_error;
        if (binding->declaration->body && !resolve_procedure(&resolver, binding, 0, 0))
            g_ptr_array_add(warnings, g_strconcat(procedure_error->message,
                                                  " (warning only: unreachable from Main)", nullptr));
    }
}

bool resolve_calls(GraphProgram *program, GPtrArray *declarations, GError **error) {
    g_autoptr(GPtrArray) bindings = g_ptr_array_new_with_free_func(binding_free);
    NameResolver resolver = {program, bindings, error};
    Gp2Declaration whole_file = {.locals = declarations};
    const ScopeBinding *global = binding_new(&resolver, &whole_file, nullptr);
    if (!declare_all(&resolver))
        return false;
    ScopeBinding *entry = g_hash_table_lookup(global->inner.bindings, "Main");
    if (!entry)
        return fail_in_program(error, program, 0,
                               "the program has no Main; add a line such as `Main = rule!`");
    if (!resolve_procedure(&resolver, entry, 0, 0))
        return false;
    if (entry->attributes.unenclosed_break)
        return fail_in_program(error, program, entry->attributes.unenclosed_break->offset,
                               "this break is outside any loop; put it in one, or remove it");
    program->main = entry->declaration->body;
    warn_of_unused_procedures(resolver);
    return true;
}
