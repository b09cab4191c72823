// The lowered form of one translation unit: flat arrays that refer to each other by index, so
// that a unit can be piped from a worker or cached on disk as it is. Index 0 of every table is
// a blank entry that stands for "none".
//
// What C++ hides is explicit here: a reference is a pointer that is dereferenced at each use,
// `this` is a method's first argument, and default arguments stand in the call.
#pragma once

#include "support/text.h"

#include <stdint.h>

typedef uint32_t StringId;
typedef uint32_t TypeId;
typedef uint32_t VariableId;
typedef uint32_t FunctionId;
typedef uint32_t NodeId;

// Bytes of a source file. What a macro's body produced spans the macro's use.
typedef struct {
    uint32_t file;
    uint32_t begin;
    uint32_t end;
} Span;

// Each kind with its children, and with the meaning of `ref` or `value`.
#define NODE_KINDS(X)                                                                        \
    X(NONE)          /* an absent part */                                                    \
    X(LOST)          /* code that did not parse; ref: the names in it, if known */           \
    X(UNKNOWN)       /* operands...: a value computed from them; ref: a dependent name */    \
    X(INTEGER)       /* value */                                                             \
    X(REAL)          /* real: a floating literal or constant */                              \
    X(SIZEOF)        /* value: bytes, or 0 when unknown; ref: the type, if known */          \
    X(STRING)        /* ref: its text, if short */                                           \
    X(VARIABLE)      /* ref: the variable */                                                 \
    X(FUNCTION)      /* ref: the function */                                                 \
    X(THIS)          /* the address of the method's object */                                \
    X(GEOMETRY)      /* ref: a Geometry; value: the axis, 0 to 2 */                          \
    X(MEMBER)        /* address of the object; ref: the field's name; value: offset */       \
    X(DEREFERENCE)   /* pointer */                                                           \
    X(ADDRESS)       /* operand, which is put in a temporary if it has no address */         \
    X(UNARY)         /* operand; op */                                                       \
    X(BINARY)        /* left, right; op */                                                   \
    X(ASSIGN)        /* target, value; op: OP_NONE, or the operation of `+=` and `++` */     \
    X(CONDITIONAL)   /* condition, then, else */                                             \
    X(CAST)          /* operand */                                                           \
    X(CALL)          /* arguments...; ref: the function; see call_candidates */              \
    X(CALL_INDIRECT) /* callee, arguments...; see call_candidates */                         \
    X(CONSTRUCT)     /* arguments..., without `this`; ref: the constructor */                \
    X(LIST)          /* an array's elements, or a FIELD for each field given */              \
    X(FIELD)         /* its value; ref: its name, or none for a base class; value: offset */ \
    X(NEW)           /* element count or NONE, initialiser or NONE */                        \
    X(DELETE)        /* pointer */                                                           \
    X(LAMBDA)        /* ref: the function that is its body */                                \
    X(LAUNCH)        /* see LaunchPart */                                                    \
    X(ASSEMBLY)      /* operands...; ref: its text; value: index in `assemblies` */          \
    X(BLOCK)         /* statements... */                                                     \
    X(DECLARE)       /* initialiser or NONE; ref: the variable */                            \
    X(INITIALISE)    /* address, initialiser: a constructor's work on a member or base */    \
    X(IF)            /* condition, then, else */                                             \
    X(LOOP)          /* see LoopPart */                                                      \
    X(SWITCH)        /* value, BLOCK in which the CASE labels stand */                       \
    X(CASE)          /* value, or NONE for `default` */                                      \
    X(LABEL)         /* ref: its name */                                                     \
    X(GOTO)          /* ref: the label's name */                                             \
    X(TRY)           /* BLOCK, and a BLOCK for each handler */                               \
    X(BREAK)                                                                                 \
    X(CONTINUE)                                                                              \
    X(RETURN) /* value or NONE */                                                            \
    X(THROW)

typedef enum {
#define X(name) NODE_##name,
    NODE_KINDS(X)
#undef X
} NodeKind;

typedef enum {
    LAUNCH_KERNEL,
    LAUNCH_GRID,
    LAUNCH_BLOCK,
    LAUNCH_SHARED_BYTES,
    LAUNCH_STREAM,
    LAUNCH_FIRST_ARGUMENT,
} LaunchPart;

typedef enum {
    LOOP_CONDITION,
    LOOP_STEP,
    LOOP_BODY,
} LoopPart;

typedef enum {
    GEOMETRY_THREAD_INDEX,
    GEOMETRY_BLOCK_INDEX,
    GEOMETRY_BLOCK_SIZE,
    GEOMETRY_GRID_SIZE,
} Geometry;

#define OPERATORS(X)       \
    X(NONE, "")            \
    X(ADD, "+")            \
    X(SUBTRACT, "-")       \
    X(MULTIPLY, "*")       \
    X(DIVIDE, "/")         \
    X(REMAINDER, "%")      \
    X(SHIFT_LEFT, "<<")    \
    X(SHIFT_RIGHT, ">>")   \
    X(BIT_AND, "&")        \
    X(BIT_OR, "|")         \
    X(BIT_XOR, "^")        \
    X(LESS, "<")           \
    X(LESS_EQUAL, "<=")    \
    X(GREATER, ">")        \
    X(GREATER_EQUAL, ">=") \
    X(EQUAL, "==")         \
    X(NOT_EQUAL, "!=")     \
    X(AND, "&&")           \
    X(OR, "||")            \
    X(COMMA, ",")          \
    X(NEGATE, "-")         \
    X(NOT, "!")            \
    X(COMPLEMENT, "~")

typedef enum {
#define X(name, spelling) OP_##name,
    OPERATORS(X)
#undef X
} Operator;

enum {
    NODE_IN_MACRO = 1 << 0,       // it begins or ends in a macro's body
    NODE_POSTFIX = 1 << 1,        // ASSIGN: yields the old value
    NODE_BODY_FIRST = 1 << 2,     // LOOP: do-while
    NODE_BY_REFERENCE = 1 << 3,   // ADDRESS: binds a reference, or is a method's object
    NODE_ZEROED = 1 << 4,         // LIST: what it leaves out is zero
    NODE_VIRTUAL = 1 << 5,        // CALL: dispatched on the object's type
    NODE_UNBRACED = 1 << 6,       // a statement that is the whole body of a branch or loop
    NODE_DISCARDED = 1 << 7,      // an expression whose value is not used
    NODE_SCOPELESS = 1 << 8,      // BLOCK: what it declares outlives it
    NODE_MOVED = 1 << 9,          // an operand of std::move
    NODE_AS_REFERENCE = 1 << 10,  // CAST: the operand's own bytes, taken as another type
    NODE_OWN_ALLOCATOR = 1 << 11, // NEW: with a placement, or through its class's operator
    NODE_PARALLEL = 1 << 12,      // the statement under `#pragma omp parallel`
    NODE_CALLS_NOTHING = 1 << 13, // LOST
};

typedef struct Node {
    uint8_t kind; // NodeKind
    uint8_t op;   // Operator
    uint16_t flags;
    TypeId type;
    TypeId converted; // the arithmetic type that its user implicitly converts it to, if another
    uint32_t ref;
    uint32_t child_count;
    uint32_t children; // how many nodes before this one the first child lies; siblings follow it
    Span span;
    union {
        int64_t value;
        double real;
    };
} Node;

enum {
    OFFSET_UNKNOWN = -1, // of a bit-field, or in a class that has no layout
};

typedef enum {
    TYPE_UNKNOWN,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_REAL, // its size tells float from double; __half is a library's record
    TYPE_POINTER,
    TYPE_REFERENCE,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_FUNCTION,
} TypeKind;

// Neither a type nor a number, if it is a pack, a template or unknown.
typedef struct {
    TypeId type;
    uint32_t is_number;
    int64_t number;
} TemplateArgument;

// A run of Unit.template_arguments.
typedef struct {
    uint32_t first;
    uint32_t count;
} TemplateArguments;

typedef struct {
    uint8_t kind; // TypeKind
    bool is_const;
    bool is_volatile;
    bool is_library;
    bool has_own_allocator; // a library container with another allocator than the standard one
    bool is_unsigned;       // an enumeration is what its underlying type is
    bool is_enum;
    bool is_union;
    StringId name;  // a record's is qualified, without template arguments
    TypeId element; // pointed to, or held; for a library template, its first type argument
    FunctionId destructor;
    uint32_t first_member; // members are listed for the project's own records only
    uint32_t member_count;
    TemplateArguments arguments;
    int64_t size;   // in bytes; 0 when unknown
    int64_t length; // an array's, in elements; 0 when unknown
} Type;

typedef enum {
    MEMBER_FIELD,
    MEMBER_BASE,
    MEMBER_VIRTUAL_METHOD,
} MemberKind;

typedef struct {
    uint32_t kind; // MemberKind
    StringId name;
    TypeId type;
    FunctionId method;
    int64_t offset; // a field's, in bytes from the start of the class that declares it
} Member;

enum {
    VARIABLE_GLOBAL = 1 << 0, // static locals too
    VARIABLE_EXTERNAL = 1 << 1,
    VARIABLE_DEFINED = 1 << 2,
    VARIABLE_SHARED = 1 << 3,
    VARIABLE_DEVICE = 1 << 4, // __device__ or __constant__
    VARIABLE_MANAGED = 1 << 5,
    VARIABLE_CONSTANT = 1 << 6,           // __constant__
    VARIABLE_TEMPLATE_PARAMETER = 1 << 7, // of a template as written; its initialiser is its default
    VARIABLE_GUESSED = 1 << 8,            // nothing declares it
};

typedef struct {
    StringId name;
    TypeId type;
    uint32_t flags;
    NodeId initialiser; // globals only
    Span span;
} Variable;

enum {
    FUNCTION_KERNEL = 1 << 0,
    FUNCTION_DEVICE_ONLY = 1 << 1,
    FUNCTION_METHOD = 1 << 2,
    FUNCTION_LAMBDA = 1 << 3,
    FUNCTION_EXTERNAL = 1 << 4,
    FUNCTION_TEMPLATE = 1 << 5,   // as written, not instantiated
    FUNCTION_LIBRARY = 1 << 6,    // declared in a system or toolkit header
    FUNCTION_UNDECLARED = 1 << 7, // known by its name alone
    FUNCTION_NO_RETURN = 1 << 8,
    FUNCTION_CONST = 1 << 9,
    FUNCTION_INCOMPLETE = 1 << 10,    // some of its body is LOST
    FUNCTION_DEVICE_BRANCH = 1 << 11, // it runs on both sides, and its body is the device's
    FUNCTION_SURPLUS = 1 << 12,       // one instance too many of a kernel: its body is left out
};

typedef struct {
    StringId name;      // qualified, without template arguments or inline namespaces
    StringId signature; // tells overloads apart across units
    uint32_t flags;
    TypeId result;
    TypeId owner;                // a method's class, a static one's too
    TemplateArguments arguments; // not a method's own
    uint32_t max_threads;        // from __launch_bounds__; 0 without it, or when unknown
    uint32_t cluster[3];         // from __cluster_dims__; likewise
    uint32_t first_parameter;    // in Unit.parameters; `this` is not one
    uint32_t parameter_count;
    NodeId body;
    Span span; // its name
} Function;

// An asm statement, with its macros expanded.
typedef struct {
    StringId code;        // its literals joined and their escapes resolved; none when unknown
    StringId constraints; // one for each operand, outputs first, as in "=r +f l"
    uint16_t is_volatile;
    uint16_t clobbers_memory;
} AsmText;

// Every file that the unit included, but for what the header cache holds.
typedef struct {
    StringId path; // resolved; cudalint's built-in headers are library files that are not on disk
    uint32_t is_library;
} File;

// Something that kept part of the unit from being analysed.
typedef struct {
    Span span;
    StringId cause;
    StringId cure; // the flag that would help, if one is known
    uint32_t is_missing_header;
} Problem;

// What an #include led to. The unit is out of date once it would lead elsewhere.
typedef struct {
    StringId name;
    StringId directory; // of the including file
    StringId found;     // none if it is not a file of the project
    uint16_t is_quoted;
    uint16_t searched_project;
} Lookup;

#define UNIT_TABLES(X)                      \
    X(Node, nodes)                          \
    X(Type, types)                          \
    X(Member, members)                      \
    X(Variable, variables)                  \
    X(VariableId, parameters)               \
    X(Function, functions)                  \
    X(TemplateArgument, template_arguments) \
    X(AsmText, assemblies)                  \
    X(File, files)                          \
    X(Problem, problems)                    \
    X(Lookup, lookups)                      \
    X(char, strings)

enum {
    UNIT_MAIN_FILE = 1, // index in `files`
};

enum {
    UNIT_PER_THREAD_STREAM = 1 << 0, // stream 0 means the per-thread default stream
};

typedef struct Unit {
#define X(Item, name) VEC(Item) name;
    UNIT_TABLES(X)
#undef X
    uint32_t flags;
} Unit;

// A unit with the blank entry of each table in place. `problems` and `lookups` have none.
Unit *unit_new(Arena *arena);
Unit *unit_copy(Arena *arena, const Unit *unit);

void unit_serialise(Arena *arena, const Unit *unit, Buffer *bytes);

// The unit points into `bytes`, which must be 8-byte aligned. Returns NULL if they are damaged.
Unit *unit_deserialise(Arena *arena, char *bytes, size_t size);

const char *operator_spelling(Operator op);

static inline const Node *child(const Node *node, size_t index)
{
    return node - node->children + index;
}

static inline const char *unit_string(const Unit *unit, StringId id)
{
    return unit->strings.items + id;
}

static inline const Type *unit_type(const Unit *unit, TypeId id)
{
    return &unit->types.items[id];
}

static inline const char *unit_file_path(const Unit *unit, uint32_t file)
{
    return unit_string(unit, unit->files.items[file].path);
}

static inline VariableId unit_parameter(const Unit *unit, const Function *function, size_t index)
{
    return unit->parameters.items[function->first_parameter + index];
}

// The blank entry if there are not that many.
static inline const TemplateArgument *unit_template_argument(const Unit *unit, TemplateArguments arguments,
                                                             size_t index)
{
    return &unit->template_arguments.items[index < arguments.count ? arguments.first + index : 0];
}

static inline bool node_names_function(const Node *node)
{
    return node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT || node->kind == NODE_FUNCTION ||
           node->kind == NODE_LAMBDA;
}

// A BLOCK with each FUNCTION that a call may reach, if a template leaves it open and they are known; or NULL.
static inline const Node *call_candidates(const Unit *unit, const Node *call)
{
    bool is_call = call->kind == NODE_CALL || call->kind == NODE_CALL_INDIRECT;
    return is_call && call->value ? &unit->nodes.items[call->value] : NULL;
}

// The type that a value has where it is used.
static inline TypeId node_used_type(const Node *node)
{
    return node->converted ? node->converted : node->type;
}

// A node with the unit that gives its indices their meaning.
typedef struct {
    const Unit *unit;
    const Node *node;
} Site;

// A function with its unit.
typedef struct {
    const Unit *unit;
    const Function *function;
} Callee;

static inline const char *callee_name(Callee callee)
{
    return unit_string(callee.unit, callee.function->name);
}

static inline const Node *callee_body(Callee callee)
{
    return callee.function && callee.function->body ? &callee.unit->nodes.items[callee.function->body] : NULL;
}
