// Follows declarations just far enough to tell a definition from a use, in text that has not been
// preprocessed. Where it errs, a file is parsed in vain or a function stays unknown.
#include "project/outline.h"

#include "source/scanner.h"

#include <ctype.h>

// What has been seen of the declaration that is being read.
typedef struct {
    Lexeme function; // the word before its parameters
    Lexeme scope;    // the latest word before a `::`
    Lexeme entry;    // the function's scope, or else its name
    Lexeme record;   // the last word before its bases
    bool has_bases;
    bool is_extern;
    bool is_internal;
    bool is_record;
    bool is_namespace;
    bool in_initialiser; // of a variable, or of a constructor's members
} Declaration;

typedef struct {
    Arena *arena; // for the scan alone
    Outline outline;
    Declaration declaration;
    VEC(bool) scopes; // the open namespaces and records; true for a record
    int body_depth;
    int bracket_depth;
    bool in_bindings;     // the body hands functions to Python, and calls none
    int body_depth_at_if; // each branch of a conditional may open the same body
    Name recently_used[256];
} Scan;

static void add_name(Scan *scan, Names *names, Lexeme word)
{
    vec_push(scan->arena, names, name_of_word(word.text, word.length));
}

static bool means_gpu_work(Lexeme word)
{
    static const char *const prefixes[] = {"cuda",   "cu",       "cublas",   "cudnn", "cufft",
                                           "curand", "cusolver", "cusparse", "nccl",  "npp"};
    if (*word.text == '_' || *word.text == 't')
        return lexeme_among(word, "__global__ thrust");
    for (size_t i = 0; (*word.text == 'c' || *word.text == 'n') && i < COUNT_OF(prefixes); i++)
        if (text_starts_with(word.text, prefixes[i]) &&
            isupper((unsigned char)word.text[strlen(prefixes[i])]))
            return true;
    return false;
}

static void note_cuda_word(Scan *scan, Lexeme word)
{
    if (means_gpu_work(word))
        scan->outline.flags |= OUTLINE_CUDA | OUTLINE_GPU_WORK;
    else if (lexeme_is(word, "__device__"))
        scan->outline.flags |= OUTLINE_CUDA;
}

static void use(Scan *scan, Lexeme word)
{
    Name name = name_of_word(word.text, word.length);
    Name *recent = &scan->recently_used[name % COUNT_OF(scan->recently_used)];
    if (*recent == name)
        return;
    *recent = name;
    vec_push(scan->arena, &scan->outline.used, name);
    note_cuda_word(scan, word);
}

static void add_include(Scan *scan, Lexeme opening)
{
    size_t length = strcspn(opening.text + (opening.kind != LEXEME_END), "\">\n");
    if (opening.starts_line || !length || (*opening.text != '"' && *opening.text != '<'))
        return;
    const char *name = text_slice(scan->arena, opening.text + 1, length);
    vec_push(scan->arena, &scan->outline.includes, name);
    if (text_starts_with(name, "cuda") || text_starts_with(name, "thrust/"))
        scan->outline.flags |= OUTLINE_CUDA;
}

// Returns the directive's last lexeme.
static Lexeme scan_directive(Scan *scan, Lexeme hash)
{
    Lexeme directive = lexeme_after(hash);
    if (lexeme_among(directive, "if ifdef ifndef"))
        scan->body_depth_at_if = scan->body_depth;
    else if (lexeme_among(directive, "else elif"))
        scan->body_depth = scan->body_depth_at_if;
    else if (lexeme_among(directive, "include include_next"))
        add_include(scan, lexeme_after(directive));
    bool is_macro = lexeme_is(directive, "define");
    Lexeme macro = lexeme_after(directive);
    if (is_macro && macro.text[macro.length] == '(')
        add_name(scan, &scan->outline.internal, macro);
    Lexeme last = hash;
    for (Lexeme at = directive; !at.starts_line; last = at, at = lexeme_after(at)) {
        if (lexeme_is(last, "__has_include"))
            add_include(scan, lexeme_after(at));
        else if (is_macro && at.kind == LEXEME_WORD)
            use(scan, at);
    }
    return last;
}

static bool in_record(const Scan *scan)
{
    return scan->scopes.count && vec_last(&scan->scopes);
}

static void define_function(Scan *scan, Lexeme name)
{
    bool is_internal = scan->declaration.is_internal || in_record(scan);
    add_name(scan, is_internal ? &scan->outline.internal : &scan->outline.exported, name);
    if (!is_internal && scan->declaration.entry.length)
        add_name(scan, &scan->outline.entries, scan->declaration.entry);
    scan->outline.flags |= OUTLINE_FUNCTIONS;
    if (!is_internal && lexeme_among(name, "main wmain _tmain WinMain wWinMain _tWinMain"))
        scan->outline.flags |= OUTLINE_MAIN;
}

static void define_variable(Scan *scan, Lexeme name, bool is_initialised)
{
    const Declaration *declaration = &scan->declaration;
    if (name.kind == LEXEME_WORD && !in_record(scan) && !declaration->is_internal &&
        !declaration->in_initialiser && (is_initialised || !declaration->is_extern))
        add_name(scan, &scan->outline.exported, name);
}

static void open_brace(Scan *scan, Lexeme previous)
{
    Declaration *declaration = &scan->declaration;
    bool is_linkage = declaration->is_extern && previous.kind == LEXEME_LITERAL;
    bool is_record = declaration->is_record && !declaration->in_initialiser && lexeme_mark(previous) != ')' &&
                     !lexeme_among(previous, "const noexcept override");
    if (declaration->is_namespace || is_linkage || is_record) {
        vec_push(scan->arena, &scan->scopes, is_record);
        if (is_record)
            add_name(scan, &scan->outline.classes, declaration->record);
    } else {
        scan->body_depth = 1;
        scan->in_bindings =
            declaration->function.length &&
            lexeme_among(declaration->function,
                         "PYBIND11_MODULE NB_MODULE TORCH_LIBRARY TORCH_LIBRARY_IMPL TORCH_LIBRARY_FRAGMENT");
        if (declaration->function.length)
            define_function(scan, declaration->function);
    }
    *declaration = (Declaration){0};
}

static void declare_word(Scan *scan, Lexeme word)
{
    Declaration *declaration = &scan->declaration;
    declaration->is_extern |= lexeme_is(word, "extern");
    declaration->is_namespace |= lexeme_is(word, "namespace");
    declaration->is_record |= lexeme_among(word, "struct class union");
    if (declaration->is_record && !declaration->has_bases && !lexeme_is(word, "final"))
        declaration->record = word;
    declaration->is_internal |= lexeme_among(word, "static inline __inline__ __forceinline__ typedef using");
    if (lexeme_is(word, "operator"))
        declaration->function = word;
    note_cuda_word(scan, word);
}

static bool names_function(const Declaration *declaration, Lexeme word)
{
    return word.kind == LEXEME_WORD && !declaration->in_initialiser &&
           !lexeme_is(declaration->function, "operator") &&
           !lexeme_among(word, "__attribute__ __launch_bounds__ noexcept throw decltype requires");
}

// The word that `mark` applies to, which may stand before template arguments: `f<float>(`, `S<T>::`.
static Lexeme word_before(char mark, Lexeme last_before_angle, Lexeme previous)
{
    return strchr("(:", mark) && lexeme_mark(previous) == '>' ? last_before_angle : previous;
}

static void declare_mark(Scan *scan, Lexeme mark, Lexeme previous)
{
    Declaration *declaration = &scan->declaration;
    char character = lexeme_mark(mark);
    if ((character == ':' || character == '<') && previous.kind == LEXEME_WORD)
        use(scan, previous);
    declaration->has_bases |= character == ':' && declaration->is_record;
    if (character == ':' && previous.kind == LEXEME_WORD)
        declaration->scope = previous;
    if (strchr("=;,[", character))
        define_variable(scan, previous, character == '=');
    if (character == '(' && names_function(declaration, previous)) {
        declaration->function = previous;
        bool is_qualified = declaration->scope.length && declaration->scope.text < previous.text &&
                            strchr(":~", previous.text[-1]);
        declaration->entry = is_qualified ? declaration->scope : previous;
        declaration->is_record = false;
    } else if (character == '{') {
        open_brace(scan, previous);
    } else if (character == ';' || character == '}') {
        // A definition in the old style declares its parameters before its body.
        if (character == ';' && declaration->function.length && previous.kind == LEXEME_WORD &&
            !lexeme_among(previous, "const noexcept override") && !declaration->in_initialiser)
            define_function(scan, declaration->function);
        scan->scopes.count -= character == '}' && scan->scopes.count;
        *declaration = (Declaration){0};
    } else if (character == '=' || (character == ':' && lexeme_mark(previous) == ')')) {
        declaration->in_initialiser |= !lexeme_is(declaration->function, "operator");
    }
}

static void scan_text(Scan *scan, const char *text)
{
    Lexeme previous = lexeme_before(text);
    Lexeme before_angle = previous;
    for (Lexeme at = lexeme_after(previous); at.kind != LEXEME_END; at = lexeme_after(at)) {
        char mark = lexeme_mark(at);
        if (mark == '#' && at.starts_line) {
            at = scan_directive(scan, at);
            continue;
        }
        if (mark == '<' && text_starts_with(at.text, "<<<"))
            scan->outline.flags |= OUTLINE_CUDA | OUTLINE_GPU_WORK;
        if (scan->body_depth || scan->bracket_depth) {
            int *depth = scan->body_depth ? &scan->body_depth : &scan->bracket_depth;
            *depth += scan->body_depth ? (mark == '{') - (mark == '}') : (mark == '(') - (mark == ')');
            if (at.kind == LEXEME_WORD && !(scan->body_depth && scan->in_bindings))
                use(scan, at);
        } else if (at.kind == LEXEME_WORD) {
            (scan->declaration.in_initialiser ? use : declare_word)(scan, at);
        } else if (mark) {
            declare_mark(scan, at, word_before(mark, before_angle, previous));
            scan->bracket_depth = mark == '(';
            before_angle = mark == '<' ? previous : before_angle;
        }
        previous = at;
    }
}

Outline outline_scan(Arena *arena, const char *text)
{
    Arena scratch = {0};
    Scan scan = {.arena = &scratch};
    scan_text(&scan, text);
    Outline outline = {.size = strlen(text),
                       .flags = scan.outline.flags,
                       .exported = names_settled(arena, scan.outline.exported),
                       .internal = names_settled(arena, scan.outline.internal),
                       .entries = names_settled(arena, scan.outline.entries),
                       .classes = names_settled(arena, scan.outline.classes),
                       .used = names_settled(arena, scan.outline.used)};
    vec_each (name, &scan.outline.includes)
        vec_push(arena, &outline.includes, text_copy(arena, *name));
    arena_free(&scratch);
    return outline;
}
