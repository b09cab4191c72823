// The abstract interpreter. It runs host and device code alike on symbolic values, takes both
// sides of a branch that it cannot decide and joins them, and steps into callees.
#pragma once

#include "analysis/memory/memory.h"
#include "analysis/walk/summary.h"

typedef enum {
    PATH_LIVE,
    PATH_JUMPED,
    PATH_RETURNED,
    PATH_EXITED,
} PathStatus;

typedef struct {
    PathStatus status;
    Memory memory;
    const Guard *guards;
    Timeline timeline;
} State;

#define NO_PATH ((State){.status = PATH_EXITED})

// Where `break`, `continue` or `return` lead, with the paths that have gone there so far.
typedef struct {
    State state;
    size_t scope; // how many locals outlive the jump
} Target;

typedef struct {
    VariableId variable;
    Object *object;
    Place declared;
} Local;

typedef struct {
    StringId label;
    State state;
} Jump;

typedef struct Frame {
    Activation activation;
    const Unit *unit;
    const struct Frame *enclosing; // for a lambda, the frame that created it
    const Sym *this_address;
    VEC(Local) bindings; // every variable that has been declared
    VEC(Local) scope;    // those still to be destroyed
    const Node *statement;
    bool has_waiting_temporary; // the statement made one whose destructor may wait
    Target returns;
    Value result;
    Target *breaks;
    Target *continues;
    VEC(Jump) jumps;
} Frame;

// A function as a value.
typedef struct {
    Callee callee;
    const Frame *frame; // what a lambda captures
} Closure;

typedef struct Walker {
    Arena *arena;
    Symbols *symbols;
    Summaries *summaries;
    Trace *trace;
    State state;
    Frame *frame;
    Loop *loop;
    KernelRun *run; // set while walking device code
    size_t steps_left;
    bool is_cut_short; // calls that matter were skipped for want of steps
    int costly_loops;  // how many enclosing loops have used up their steps
    int team_depth;    // how many OpenMP regions enclose the statement
    size_t host_work;
    size_t unused_readings; // of a clock, that are part of no interval so far
    size_t device_epoch;    // loads from one address are equal within an epoch
    uint32_t object_count;
    Map interned;                  // globals, foreign objects, closures: by what they stand for
    VEC(Object *) exposed_globals; // those that a function outside the program could change
    bool globals_are_fresh;        // a global not met so far still has its initial value
    bool has_exit_handler;
    bool launches_wait;
    bool has_blocking_stream; // this walk has created one
    bool has_graph;           // one has been launched, and it may record events
    bool has_callback;        // one has been queued in a stream
    bool has_buffers;         // from an allocator
    VEC(Origin *) kept;       // the buffers that have been kept since the last unknown call
    Visits gifts[2][8];       // by whether pointers in them are followed, and by their powers
    Map kernel_runs;
    Map shared_allowances;
} Walker;

// A call with its arguments evaluated. A method's object is argument 0.
typedef struct {
    Place place;
    Callee callee;
    const struct Api *api;
    Argument *arguments;
    size_t count;
} Call;

// walker.c
// The function as a whole, for a gap.
Place whole_function(Arena *arena, Callee function, Place call);
Place here(const Walker *w, const Node *node);
const Type *type_of(const Walker *w, const Node *node);
Value unknown_value(Walker *w);
Value constant_value(Walker *w, int64_t constant);
bool is_live(const Walker *w);
void emit(Walker *w, Event event);
void emit_step(Walker *w, Step step);

// state.c
State state_join(Walker *w, State a, State b);
void jump_to(Walker *w, Target *target, PathStatus status);

// 1 or 0 where the guards decide the condition, else the condition.
const Sym *decide(Walker *w, const Sym *condition);

// Picks the side of a SELECT that the guards decide on.
const Sym *refine(Walker *w, const Sym *sym);
void assume(Walker *w, const Sym *condition, GuardKind kind, const Node *node);

// Walks one of two nodes, or both, and returns the value. Either may be NULL.
Value branch(Walker *w, const Node *node, const Sym *condition, const Node *then, const Node *otherwise);

// choices.c
bool is_choice_of_functions(const Sym *sym);

// Walks `use` once for each function that a pointer may hold, under the condition for it.
typedef Value FunctionUse(Walker *w, const Sym *function, void *context);
Value with_each_choice(Walker *w, const Node *node, const Sym *function, FunctionUse *use, void *context);

// storage.c
Object *new_object(Walker *w, ObjectKind kind, Place created, const Sym *size);
const Sym *as_pointer(Walker *w, const Sym *sym);
const Sym *temporary(Walker *w, const Node *node, Value value);
Value load(Walker *w, const Sym *address, const Node *node);
void store(Walker *w, const Sym *address, Value value, const Node *node);

// What the analysis notes about a handle or a library's object; no access that rules see.
Value get_property(Walker *w, const Sym *address, const char *name);
void set_property(Walker *w, const Sym *address, const char *name, Value value);

// Forgets what is stored at the address, and with `deeply` in what that points to.
void clobber(Walker *w, const Sym *address, bool deeply);

// After the GPU wrote to the object. It is taken to have left the pointers in it alone.
void forget_data(Walker *w, const Object *object);
void touch(Walker *w, Place place, TouchKind kind, const Sym *address, const Sym *size);

// custody.c. What whoever is given an address may do with the buffer:
enum {
    MAY_KEEP = 1 << 0, // and so release it later
    MAY_WRITE = 1 << 1,
    MAY_REGISTER = 1 << 2,
};

void note_allocation_of(Walker *w, Object *object, Origin origin);
void note_release(Walker *w, Place place, Release release);
void note_stored(Walker *w, const Sym *address, Value value);
void give_away(Walker *w, Value value, unsigned powers);
// The same for each argument, and for the addresses that it points to.
void give_arguments(Walker *w, const Call *call, unsigned powers);
void note_unknown_call(Walker *w, const Call *call);
// After a call to a row of the API table, whose events begin at that position.
void note_api_call(Walker *w, const Call *call, size_t first_event);

// variables.c
const Sym *variable_address(Walker *w, const Node *node);
const Object *bound_object(const Frame *frame, VariableId variable);
Object *global_object(Walker *w, const Unit *unit, VariableId variable);
Object *declare_local(Walker *w, VariableId variable, const Node *node);
void initialise_globals(Walker *w, const Unit *unit);
void end_program(Walker *w, Place place);

// lifetime.c
void initialise(Walker *w, const Sym *address, const Node *initialiser);
// The object is moved from: the buffers that it owns may outlive it.
void hand_on(Walker *w, const Sym *address, const Unit *unit, const Type *type);
// Whether a copy of the type is the bytes alone, or its own constructor's work, and has a destructor to walk.
bool has_walked_copies(const Unit *unit, const Type *type);
void destroy(Walker *w, const Sym *address, const Unit *unit, TypeId type, Place place);

// For the objects whose destruction is not walked: temporaries, and what a library's object holds.
bool destructor_may_wait(Walker *w, const Unit *unit, const Type *type);
bool dynamic_destructor_may_wait(Walker *w, const Sym *address);
void leave_scope(Walker *w, size_t scope, const Object *spared);
Value evaluate_new(Walker *w, const Node *node);
void evaluate_delete(Walker *w, const Node *node);
void note_class(Walker *w, const Sym *address, const Unit *unit, const Type *type);
Callee find_override(Walker *w, const Sym *address, Callee method);

// expressions.c
Value evaluate(Walker *w, const Node *node);
const Sym *evaluate_address(Walker *w, const Node *node);
const Sym *evaluate_condition(Walker *w, const Node *node);

// operators.c
Value apply_operator(Walker *w, const Node *node, Operator op, Argument left, Argument right);

// The size of a type that has none yet. `owner` is the type, or the unit for all its dependent types.
const Sym *size_of_unsized_type(Walker *w, const void *owner);
Value truncate_real(Walker *w, Value value);

// sizes.c
void follow_size(Walker *w, const Node *node, Operator op, Argument left, Argument right, Value *result);

// pitches.c
void follow_pitch(Walker *w, const Node *node, Operator op, Argument left, Argument right, Value *result);

// statements.c
void execute(Walker *w, const Node *node);

// loops.c
void execute_loop(Walker *w, const Node *node);

// calls.c
Value evaluate_call(Walker *w, const Node *node);
Value construct(Walker *w, const Sym *address, const Node *node);
Value perform_call(Walker *w, Call *call);
Value call_closure(Walker *w, Place place, Argument callee, const Argument *arguments, size_t count);
Value enter_function(Walker *w, const Call *call, const Frame *enclosing);
Value closure_value(Walker *w, Callee callee, const Frame *frame);
void finish_function(Walker *w, const Node *node, Value result);

// unknown.c
Value call_unknown(Walker *w, const Call *call);
Value call_library(Walker *w, const Call *call);
void forget_globals_written_by(Walker *w, Callee callee);
Value skip_call(Walker *w, const Call *call);
void anything_may_happen(Walker *w, Place place);
const Type *parameter_type_of(const Call *call, size_t index);
bool may_write_through(const Call *call, size_t index);

// device.c
Value evaluate_geometry(Walker *w, Geometry geometry, int axis);
Value evaluate_assembly(Walker *w, const Node *node);
Value thread_dependent_value(Walker *w, const Sym *from);

// launch.c
Value evaluate_launch(Walker *w, const Node *node);
Value launch_dimension(Walker *w, Argument argument, int axis);
void launch_kernel(Walker *w, Place place, Callee kernel, Launch launch, Argument stream);

// Where the walk keeps the dynamic shared memory that the program has allowed the kernel.
const Sym **shared_allowance(Walker *w, Callee kernel);

// runs.c
// NULL, with a gap, once the kernel has had its share of the work.
const KernelRun *run_for_launch(Walker *w, Place place, const Launch *launch);
void walk_unlaunched_kernel(Walker *w, Callee kernel);
// A device function that no kernel calls is not walked, but the witness search may replay it.
void show_uncalled_function(Walker *w, Callee function);
// When the walk is over: says which of its runs repeat an earlier one.
void mark_repeated_runs(Walker *w);

// uses.c
void collect_uses(Walker *w, KernelRun *run);
