// What the files of this directory share.
//
// Lowering passes nodes by value. A node that is not yet placed in the unit holds the index of
// its first child; placing it, which its parent does for all siblings at once, makes that
// relative.
#pragma once

#include "frontend/cursor.h"
#include "frontend/guesses.h"
#include "frontend/lower/lower.h"
#include "support/map.h"

typedef VEC(Node) Nodes;

typedef struct {
    FunctionId id;
    CXCursor definition;
    Span span;
    CXCursor declaration; // the definition; for a lambda expression, the function around it
} QueuedBody;

// An error, or device code that the preprocessor skipped.
typedef struct {
    Span span;
    const ParseError *error; // NULL for the latter
    bool is_claimed;         // a LOST node stands for it
} Loss;

typedef struct {
    Arena *arena;
    CXTranslationUnit translation_unit;
    Texts *texts;
    VEC(const Text *) file_texts; // beside Unit.files
    Sources *sources;
    Unit *unit;
    Map strings;
    Map files;
    Map file_paths;
    Map types;
    Map declarations;
    Map undeclared;
    Map captures;
    Map spelled_types;
    Map assemblies;
    Map methods; // of class templates, by their qualified names
    Map macros;  // the project's, if the unit has errors: the text of all definitions by name
    VEC(QueuedBody) queue;
    Cursors host_instances; // of templates, whether or not they were lowered
    VEC(Span) error_places;
    VEC(Span) other_functions; // those in headers that hold an error, lowered only if they are used
    VEC(Loss) losses;
    VEC(Loss) own_losses; // those in the function being lowered
    VEC(Span) other_architectures;
    VEC(Span) skipped;
    VEC(Span) host_branches; // the skipped ones that use CUDA
    bool has_errors;
    const Guesses *guesses;
    FunctionId function;  // whose body is being lowered
    CXCursor declaration; // its QueuedBody's
    unsigned lambda;      // its lambda_key
    bool on_device;
    TypeId this_type;
} Lowering;

// nodes.c
StringId intern(Lowering *l, const char *text);
StringId intern_spelling(Lowering *l, CXCursor cursor);
Span span_at(Lowering *l, CXSourceLocation location);
uint32_t add_file(Lowering *l, const char *path, bool is_library);
const char *span_text(Lowering *l, Span span);
// The text from where the cursor was spelled, in a macro too, to the end of its file.
const char *spelled_text(Lowering *l, CXCursor cursor);
Node node_at(Lowering *l, NodeKind kind, CXCursor cursor);
Node node_like(NodeKind kind, Node model, TypeId type);
Node integer_like(Node model, int64_t value);
Node with_children(Lowering *l, Node node, const Node *children, size_t count);
Node unplaced_child(const Lowering *l, Node node, size_t index);
NodeId place(Lowering *l, Node node);
Node address_of(Lowering *l, Node operand, uint16_t flags);
Node dereference(Lowering *l, Node pointer);
Node member_of(Lowering *l, Node address, StringId name, TypeId type, int64_t offset);
Node lost_like(Lowering *l, Node model);
Node declare(Lowering *l, Node model, VariableId variable, Node initialiser);

#define with(l, node, ...) with_children(l, node, (Node[]){__VA_ARGS__}, COUNT_OF(((Node[]){__VA_ARGS__})))

// types.c
TypeId lower_type(Lowering *l, CXType type);
TypeId pointer_to(Lowering *l, TypeId element);
TypeId reference_to(Lowering *l, TypeId element);
TypeId parameter_type(Lowering *l, CXType type);
int64_t field_offset(Lowering *l, CXCursor field);
TemplateArguments lower_template_arguments(Lowering *l, CXCursor declaration);
Cursors record_members(Lowering *l, CXType type);
Cursors record_fields(Lowering *l, CXType type);

static inline TypeKind kind_of(const Lowering *l, TypeId type)
{
    return unit_type(l->unit, type)->kind;
}

// declarations.c
VariableId lower_variable(Lowering *l, CXCursor declaration);
VariableId synthetic_variable(Lowering *l, const char *name, TypeId type);
FunctionId lower_function(Lowering *l, CXCursor declaration);
FunctionId function_named(Lowering *l, const char *name, size_t parameter_count, uint32_t flags);
Node variable_use(Lowering *l, Node model, VariableId variable);
Cursors parameters_of(Lowering *l, CXCursor function);

// expressions.c
Node lower_expression(Lowering *l, CXCursor cursor);
Node lower_constant(Lowering *l, CXCursor cursor);
Node as_binary(Node node, const char *spelling);
Node lower_operands(Lowering *l, Node node, CXCursor cursor);

// sizes.c
Node lower_sizeof(Lowering *l, CXCursor cursor);

// assembly.c
Node lower_assembly(Lowering *l, CXCursor cursor);

// names.c
Node lower_name(Lowering *l, CXCursor cursor, CXCursor declaration);
Node lower_template_argument(Lowering *l, CXCursor cursor);
Node axes_list(Lowering *l, Node model, const Node values[3]);
Node lower_member(Lowering *l, CXCursor cursor);
const char *member_name(Lowering *l, CXCursor cursor);

// calls.c
Node lower_call(Lowering *l, CXCursor cursor);
Node lower_unresolved_call(Lowering *l, CXCursor cursor, Cursors parts);
Node lower_object_address(Lowering *l, CXCursor member);
Cursors call_arguments(Lowering *l, CXCursor call);
bool is_default_argument(CXCursor argument);
void add_arguments(Lowering *l, Nodes *nodes, Node call, CXCursor callee, Cursors arguments);
CXCursor only_candidate(Lowering *l, CXCursor name, size_t argument_count);

// candidates.c. These give a BLOCK of FUNCTION nodes, or none if the candidates are not known.
NodeId lower_overloads(Lowering *l, Node call, CXCursor name);
NodeId lower_methods(Lowering *l, Node call, CXCursor class_template, const char *name);
// The null cursor, unless the expression's type is a class template with arguments that are still open.
CXCursor class_template_of(CXCursor expression);

// collectives.c. `owner` is a class template.
bool is_collective(Lowering *l, CXCursor owner);
Node lower_collective_call(Lowering *l, Node call, CXCursor owner, CXCursor member, Cursors arguments);
Node lower_collective_construction(Lowering *l, Node call, CXCursor owner, Cursors operands);

// launches.c
bool is_launch_configuration(Lowering *l, CXCursor cursor);
Node lower_launch(Lowering *l, CXCursor cursor, CXCursor kernel, CXCursor configuration, Cursors arguments);

// initialisers.c
Node bind_to(Lowering *l, Node value, TypeId target);
Node lower_initialiser(Lowering *l, CXCursor expression, TypeId target);
Node lower_variable_initialiser(Lowering *l, CXCursor variable);
Node lower_list(Lowering *l, CXCursor cursor);
Node lower_new(Lowering *l, CXCursor cursor);
Node default_initialiser(Lowering *l, Node model, CXType type);
void lower_member_initialisers(Lowering *l, CXCursor constructor, Nodes *statements);

// statements.c
Node lower_statement(Lowering *l, CXCursor cursor);
Node lower_branch(Lowering *l, CXCursor cursor);
Node lower_condition(Lowering *l, CXCursor cursor, Nodes *before);
Node block_like(Lowering *l, Node model, const Nodes *statements);

// loops.c
Node lower_loop(Lowering *l, CXCursor cursor);
Node finish_loop(Lowering *l, Node loop, Nodes *before, Node condition, Node step, Node body);

// ranges.c
Node lower_range_for(Lowering *l, Node loop, CXCursor element, CXCursor range_cursor, CXCursor body_cursor);

// bindings.c
Node lower_bindings(Lowering *l, Node model, CXCursor decomposition, Node value);

// lambdas.c
Node lower_lambda(Lowering *l, CXCursor cursor);
// Tells apart the lambda that `definition` is the body of; 0 if it is another function.
unsigned lambda_key(Lowering *l, CXCursor definition);
// The variable, or the copy of it that the lambda being lowered has.
VariableId variable_in_sight(Lowering *l, CXCursor declaration);

// lost_names.c
void note_macros(Lowering *l, const Parser *parser);
// The words of the code and of the macros in it, separated by spaces; none if its text is not known.
// If it is, `calls` is told whether the code may hold a call.
StringId lost_names(Lowering *l, Span span, bool *calls);

// losses.c
void losses_begin(Lowering *l, const Parser *parser, const Parse *parse);
void losses_report(Lowering *l, const Parser *parser, const Parse *parse);
bool holds_error(Lowering *l, CXCursor declaration);
// Whether code was lost in a statement, or in a gap between two, that no inner one has claimed.
bool claim_losses(Lowering *l, Span span, bool is_gap);
// Prepares for a function's body, and marks one for both sides whose branch for the host was skipped.
void losses_enter(Lowering *l, QueuedBody body);
bool gap_holds_code(Lowering *l, Span gap);

// guessed.c
FunctionId guessed_function(Lowering *l, CXCursor declaration, size_t parameter_count);
bool is_guessed(Lowering *l, CXCursor declaration);
// The size, or 0 if a guess may have gone into it.
int64_t trusted_size(const Lowering *l, int64_t size);
int64_t trusted_array_size(const Lowering *l, int64_t size);
Node lower_guessed_call(Lowering *l, CXCursor cursor, CXCursor callee, Cursors arguments);
