// Types, with their layout.
#include "frontend/lower/lowering.h"

#include <limits.h>

typedef VEC(Member) Members;

typedef struct {
    Arena *arena;
    Cursors fields;
} FieldCollector;

static TypeKind classify(CXType type)
{
    switch (type.kind) {
    case CXType_Void:
        return TYPE_VOID;
    case CXType_Bool:
        return TYPE_BOOL;
    case CXType_Enum:
        return TYPE_INTEGER;
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
    case CXType_Half:
    case CXType_Float16:
    case CXType_BFloat16:
        return TYPE_REAL;
    case CXType_Pointer:
    case CXType_NullPtr:
        return TYPE_POINTER;
    case CXType_LValueReference:
    case CXType_RValueReference:
        return TYPE_REFERENCE;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
    case CXType_DependentSizedArray:
        return TYPE_ARRAY;
    case CXType_Record:
        return TYPE_RECORD;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        return TYPE_FUNCTION;
    default:
        return type.kind >= CXType_Char_U && type.kind <= CXType_Int128 ? TYPE_INTEGER : TYPE_UNKNOWN;
    }
}

// libclang may give a class's forward declaration.
static CXCursor type_definition(CXType type)
{
    CXCursor declaration = clang_getTypeDeclaration(clang_getCanonicalType(type));
    CXCursor definition = clang_getCursorDefinition(declaration);
    return clang_Cursor_isNull(definition) ? declaration : definition;
}

static enum CXVisitorResult collect_field(CXCursor field, CXClientData data)
{
    FieldCollector *collector = data;
    vec_push(collector->arena, &collector->fields, field);
    return CXVisit_Continue;
}

Cursors record_fields(Lowering *l, CXType type)
{
    FieldCollector collector = {.arena = l->arena};
    clang_Type_visitFields(clang_getCanonicalType(type), collect_field, &collector);
    return collector.fields;
}

// libclang shows no members of an instantiated class, so those of its template stand in.
Cursors record_members(Lowering *l, CXType type)
{
    CXCursor record = type_definition(type);
    Cursors members = cursor_children(l->arena, record);
    vec_each (member, &members)
        if (member->kind == CXCursor_FieldDecl || cursor_is_function(*member))
            return members;
    CXCursor pattern = clang_getCursorDefinition(clang_getSpecializedCursorTemplate(record));
    return clang_Cursor_isNull(pattern) ? members : cursor_children(l->arena, pattern);
}

// A field of an anonymous struct or union counts as one of the class around that.
int64_t field_offset(Lowering *l, CXCursor field)
{
    if (field.kind != CXCursor_FieldDecl || clang_Cursor_isBitField(field))
        return OFFSET_UNKNOWN;
    CXCursor record = clang_getCursorSemanticParent(field);
    bool is_nested = clang_Cursor_isAnonymousRecordDecl(record);
    while (clang_Cursor_isAnonymousRecordDecl(record) &&
           cursor_is_record(clang_getCursorSemanticParent(record)))
        record = clang_getCursorSemanticParent(record);
    TypeId owner = lower_type(l, clang_getCursorType(record));
    if (!unit_type(l->unit, owner)->size)
        return OFFSET_UNKNOWN;
    long long bits =
        is_nested ? clang_Type_getOffsetOf(clang_getCursorType(record), cursor_spelling(l->arena, field))
                  : clang_Cursor_getOffsetOfField(field);
    return bits < 0 ? OFFSET_UNKNOWN : bits / CHAR_BIT;
}

TemplateArguments lower_template_arguments(Lowering *l, CXCursor declaration)
{
    VEC(TemplateArgument) arguments = {0};
    for (int i = 0, count = clang_Cursor_getNumTemplateArguments(declaration); i < count; i++) {
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(declaration, (unsigned)i);
        TemplateArgument argument = {0};
        if (kind == CXTemplateArgumentKind_Type)
            argument.type = lower_type(l, clang_Cursor_getTemplateArgumentType(declaration, (unsigned)i));
        if (kind == CXTemplateArgumentKind_Integral) {
            argument.number = clang_Cursor_getTemplateArgumentValue(declaration, (unsigned)i);
            argument.is_number = argument.number <= 0 || trusted_array_size(l, argument.number);
        }
        vec_push(l->arena, &arguments, argument);
    }
    TemplateArguments run = {(uint32_t)l->unit->template_arguments.count, (uint32_t)arguments.count};
    vec_each (argument, &arguments)
        vec_push(l->arena, &l->unit->template_arguments, *argument);
    return run;
}

static bool is_unsigned(CXType type)
{
    if (type.kind == CXType_Enum)
        type = clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    return type.kind >= CXType_Bool && type.kind <= CXType_UInt128;
}

static void lower_members(Lowering *l, TypeId id, CXType type)
{
    Members members = {0};
    FunctionId destructor = 0;
    Cursors declared = record_members(l, type);
    vec_each (cursor, &declared) {
        if (cursor->kind == CXCursor_CXXBaseSpecifier)
            vec_push(l->arena, &members,
                     (Member){MEMBER_BASE, .type = lower_type(l, clang_getCursorType(*cursor))});
        else if (cursor->kind == CXCursor_Destructor && !clang_CXXMethod_isDefaulted(*cursor))
            destructor = lower_function(l, *cursor);
        else if (cursor->kind == CXCursor_CXXMethod && clang_CXXMethod_isVirtual(*cursor))
            vec_push(l->arena, &members,
                     (Member){MEMBER_VIRTUAL_METHOD, intern_spelling(l, *cursor),
                              .method = lower_function(l, *cursor)});
    }
    Cursors fields = record_fields(l, type);
    vec_each (field, &fields)
        vec_push(l->arena, &members,
                 (Member){MEMBER_FIELD, intern_spelling(l, *field),
                          .type = lower_type(l, clang_getCursorType(*field)),
                          .offset = field_offset(l, *field)});
    Type *record = &l->unit->types.items[id];
    record->destructor = destructor;
    record->first_member = (uint32_t)l->unit->members.count;
    record->member_count = (uint32_t)members.count;
    vec_each (member, &members)
        vec_push(l->arena, &l->unit->members, *member);
}

static CXType element_of(CXType type, TypeKind kind)
{
    if (kind == TYPE_ARRAY)
        return clang_getArrayElementType(type);
    if (kind == TYPE_RECORD)
        return clang_Type_getTemplateArgumentAsType(type, 0);
    return clang_getPointeeType(type);
}

static bool has_own_allocator(Lowering *l, CXType type)
{
    CXType allocator = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 1));
    return allocator.kind == CXType_Record &&
           !text_equal(cursor_qualified_name(l->arena, clang_getTypeDeclaration(allocator)),
                       "std::allocator");
}

TypeId lower_type(Lowering *l, CXType type)
{
    type = clang_getCanonicalType(type);
    TypeKind kind = classify(type);
    if (kind == TYPE_UNKNOWN || (kind == TYPE_RECORD && is_guessed(l, clang_getTypeDeclaration(type))))
        return 0;
    MapValue *slot = map_slot(l->arena, &l->types, (const void *)type.data, sizeof type.data);
    if (slot->number)
        return (TypeId)slot->number;
    TypeId id = (TypeId)l->unit->types.count;
    slot->number = id;
    CXCursor declaration = type_definition(type);
    bool has_size = kind != TYPE_VOID && kind != TYPE_FUNCTION && kind != TYPE_REFERENCE &&
                    !(kind == TYPE_RECORD && clang_isInvalidDeclaration(declaration));
    long long size = has_size && kind != TYPE_ARRAY ? clang_Type_getSizeOf(type) : 0;
    const char *name = kind == TYPE_RECORD ? cursor_qualified_name(l->arena, declaration)
                                           : take_string(l->arena, clang_getTypeSpelling(type));
    Type lowered = {
        .kind = kind,
        .is_const = clang_isConstQualifiedType(type),
        .is_volatile = clang_isVolatileQualifiedType(type),
        .is_library = kind == TYPE_RECORD && cursor_is_library(declaration),
        .has_own_allocator = kind == TYPE_RECORD && has_own_allocator(l, type),
        .is_unsigned = is_unsigned(type),
        .is_enum = type.kind == CXType_Enum,
        .is_union = declaration.kind == CXCursor_UnionDecl,
        .name = intern(l, name),
        .size = trusted_size(l, size),
    };
    vec_push(l->arena, &l->unit->types, lowered);
    if (kind == TYPE_RECORD) {
        TemplateArguments arguments = lower_template_arguments(l, declaration);
        l->unit->types.items[id].arguments = arguments;
    }
    if (kind == TYPE_RECORD && !lowered.is_library) {
        lower_members(l, id, type);
        return id;
    }
    TypeId element = lower_type(l, element_of(type, kind));
    l->unit->types.items[id].element = element;
    if (type.kind == CXType_ConstantArray) {
        Type *array = &l->unit->types.items[id];
        array->length = trusted_array_size(l, clang_getArraySize(type));
        array->size = trusted_array_size(l, array->length * unit_type(l->unit, element)->size);
    }
    return id;
}

TypeId pointer_to(Lowering *l, TypeId element)
{
    MapValue *slot = map_slot(l->arena, &l->types, &element, sizeof element);
    if (!slot->number) {
        slot->number = l->unit->types.count;
        StringId name =
            intern(l, text_format(l->arena, "%s *", unit_string(l->unit, unit_type(l->unit, element)->name)));
        vec_push(l->arena, &l->unit->types,
                 (Type){.kind = TYPE_POINTER, .name = name, .element = element, .size = sizeof(void *)});
    }
    return (TypeId)slot->number;
}

// libclang gives an array parameter the type it was written with.
TypeId parameter_type(Lowering *l, CXType type)
{
    TypeId id = lower_type(l, type);
    if (kind_of(l, id) == TYPE_FUNCTION)
        return pointer_to(l, id);
    return kind_of(l, id) == TYPE_ARRAY ? pointer_to(l, unit_type(l->unit, id)->element) : id;
}

TypeId reference_to(Lowering *l, TypeId element)
{
    if (kind_of(l, element) == TYPE_REFERENCE)
        return element;
    TypeId pointer = pointer_to(l, element);
    Type reference = *unit_type(l->unit, pointer);
    reference.kind = TYPE_REFERENCE;
    vec_push(l->arena, &l->unit->types, reference);
    return (TypeId)l->unit->types.count - 1;
}
