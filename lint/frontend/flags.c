#include "frontend/flags.h"

#include "support/files.h"

#include <ctype.h>
#include <unistd.h>

enum {
    MAX_NESTING = 16, // of options files and host compiler options
    MOST_ARCHITECTURE = 999,
};

typedef struct {
    Arena *arena;
    BuildFlags *flags;
    const char *directory;
    Compiler compiler;
    int nesting;
} Translation;

typedef void Action(const Translation *t, const char *value, const char *detail);

typedef enum {
    VALUE_NONE,
    VALUE_ONE,         // `-name value` or `-name=value`
    VALUE_LIST,        // the same, and nvcc splits it at commas
    VALUE_JOINED_LIST, // also `-namevalue`
} ValueForm;

typedef struct {
    const char *names; // separated by spaces
    ValueForm form;
    Action *action; // NULL: listed only so that its value is not taken for an option
    const char *detail;
} Option;

static void translate(Translation t, const Strings *words);

static void add_option(const Translation *t, const char *value, const char *spelling)
{
    vec_push(t->arena, &t->flags->options, text_format(t->arena, "%s%s", spelling, value));
}

static const char *resolve(const Translation *t, const char *path)
{
    return path_resolve(t->arena, path_join(t->arena, t->directory, path));
}

static void add_directory(const Translation *t, const char *value, const char *spelling)
{
    add_option(t, resolve(t, value), spelling);
}

static void add_forced_include(const Translation *t, const char *value, const char *spelling)
{
    const char *path = resolve(t, value);
    add_option(t, is_file(path) ? path : value, spelling);
}

static void set_standard(const Translation *t, const char *value, const char *detail)
{
    (void)detail;
    const char *version = value + strspn(value, "cgnu");
    bool is_standard = text_starts_with(value, "c") || text_starts_with(value, "gnu");
    if (is_standard &&
        text_among(version, "++98 ++03 ++0x ++11 ++1y ++14 ++1z ++17 ++2a ++20 ++2b ++23 ++26"))
        t->flags->cxx_standard = value;
    else if (is_standard && text_among(version, "89 90 99 11 17 18 2x 23"))
        t->flags->c_standard = value;
}

// `detail` is the value that turns the feature on, a space, and the macro that nvcc then defines.
// Any other value takes an earlier one back.
static void define_if(const Translation *t, const char *value, const char *detail)
{
    const char *macro = strchr(detail, ' ') + 1;
    Strings *options = &t->flags->options;
    size_t kept = 0;
    vec_each (option, options)
        if (!text_starts_with(*option, "-D") || !text_equal(*option + 2, macro))
            options->items[kept++] = *option;
    options->count = kept;
    if (text_equal(value, text_slice(t->arena, detail, (size_t)(macro - 1 - detail))))
        add_option(t, macro, "-D");
}

// `sm_86`, or `arch=compute_90a,code=sm_90a`. One architecture is read, so the newest is kept.
static void add_architecture(const Translation *t, const char *value, const char *detail)
{
    (void)detail;
    const char *name = strstr(value, "compute_") ? strstr(value, "compute_") : strstr(value, "sm_");
    char *suffix;
    long number = name ? strtol(strchr(name, '_') + 1, &suffix, 10) : 0;
    if (number <= 0 || number > MOST_ARCHITECTURE || number < t->flags->architecture)
        return;
    t->flags->has_all_features =
        *suffix == 'a' || (number == t->flags->architecture && t->flags->has_all_features);
    t->flags->architecture = (int)number;
}

static void read_options_file(const Translation *t, const char *value, const char *detail)
{
    (void)detail;
    const char *path = resolve(t, value);
    Buffer contents;
    if (!map_add_text(t->arena, &t->flags->options_files, path))
        return;
    if (is_file(path) && file_read(t->arena, path, &contents)) {
        Strings words = flags_split(t->arena, contents.items);
        translate(*t, &words);
    } else {
        vec_push(t->arena, &t->flags->ignored, text_format(t->arena, "@%s (cannot be read)", path));
    }
}

static bool starts_another_value(const char *rest, const char *spelling)
{
    size_t name_length = 0;
    while (isalnum((unsigned char)rest[name_length]) || rest[name_length] == '_')
        name_length++;
    return !text_equal(spelling, "-D") ||
           (name_length && !isdigit((unsigned char)*rest) && strchr("=,", rest[name_length]));
}

static Strings split_list(const Translation *t, const char *list, const char *spelling)
{
    Strings values = {0};
    Buffer value = {0};
    int depth = 0;
    bool is_quoted = false;
    for (const char *at = list;; at++) {
        is_quoted ^= *at == '"';
        depth += (*at && strchr("(<{", *at)) - (*at && strchr(")>}", *at));
        bool separates =
            *at == ',' && !is_quoted && t->compiler != COMPILER_GCC &&
            (t->compiler == COMPILER_NVCC || (depth <= 0 && starts_another_value(at + 1, spelling)));
        if (*at && !separates) {
            at += t->compiler != COMPILER_GCC && at[0] == '\\' && at[1] == ',';
            buffer_append(t->arena, &value, at, 1);
            continue;
        }
        if (value.count)
            vec_push(t->arena, &values, value.items);
        if (!*at)
            return values;
        value = (Buffer){0};
    }
}

static void pass_to_host_compiler(const Translation *t, const char *value, const char *detail)
{
    Translation host = *t;
    host.compiler = COMPILER_NVCC;
    Strings pieces = split_list(&host, value, detail);
    Strings words = {0};
    vec_each (piece, &pieces) {
        Strings more = flags_split(t->arena, *piece);
        strings_extend(t->arena, &words, &more);
    }
    host.compiler = COMPILER_GCC;
    translate(host, &words);
}

// The first match counts, so a name stands above the joined options that it begins with.
static const Option OPTIONS[] = {
    {"-include-pch -isystem-after -Xclang -Xptxas --ptxas-options -Xlinker --linker-options -Xnvlink "
     "--nvlink-options -Xcudafe -Xfatbin -Xarchive --archive-options -Xassembler -Xcuda-ptxas -mllvm "
     "-ccbin --compiler-bindir -o --output-file -MF -MT -MQ -code -x --x",
     VALUE_ONE},
    {"-arch --gpu-architecture -gencode --generate-code --cuda-gpu-arch --offload-arch", VALUE_ONE,
     add_architecture},
    {"-G --device-debug", VALUE_NONE, add_option, "-D__CUDACC_DEBUG__"},
    {"-fopenmp -fopenmp=libomp -fopenmp=libgomp", VALUE_NONE, add_option, "-D_OPENMP=201511"},
    {"--include-path --include-directory", VALUE_LIST, add_directory, "-I"},
    {"--system-include", VALUE_LIST, add_directory, "-isystem"},
    {"--pre-include --include", VALUE_LIST, add_forced_include, "-include"},
    {"--define-macro", VALUE_LIST, add_option, "-D"},
    {"--undefine-macro", VALUE_LIST, add_option, "-U"},
    {"-I", VALUE_JOINED_LIST, add_directory, "-I"},
    {"-isystem", VALUE_JOINED_LIST, add_directory, "-isystem"},
    {"-iquote", VALUE_JOINED_LIST, add_directory, "-iquote"},
    {"-idirafter", VALUE_JOINED_LIST, add_directory, "-idirafter"},
    {"-include -imacros", VALUE_JOINED_LIST, add_forced_include, "-include"},
    {"-D", VALUE_JOINED_LIST, add_option, "-D"},
    {"-U", VALUE_JOINED_LIST, add_option, "-U"},
    {"-std --std", VALUE_ONE, set_standard},
    {"-optf --options-file", VALUE_LIST, read_options_file},
    {"@", VALUE_JOINED_LIST, read_options_file},
    {"-Xcompiler --compiler-options -Xpreprocessor", VALUE_ONE, pass_to_host_compiler, ""},
    {"-default-stream --default-stream -fgpu-default-stream", VALUE_ONE, define_if,
     "per-thread CUDA_API_PER_THREAD_DEFAULT_STREAM"},
    {"-rdc --relocatable-device-code", VALUE_ONE, define_if, "true __CUDACC_RDC__"},
    {"-dc --device-c -fgpu-rdc", VALUE_NONE, add_option, "-D__CUDACC_RDC__"},
    {"-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda", VALUE_NONE,
     add_option, "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"-expt-relaxed-constexpr --expt-relaxed-constexpr", VALUE_NONE, add_option,
     "-D__CUDACC_RELAXED_CONSTEXPR__"},
};

// What follows the option's name in `word`, or NULL if `word` is not this option.
static const char *after_name(const Option *option, const char *word)
{
    for (const char *name = option->names; *name; name += *name == ' ') {
        size_t length = strcspn(name, " ");
        if (strncmp(word, name, length) == 0 && (!word[length] || option->form == VALUE_JOINED_LIST ||
                                                 (word[length] == '=' && option->form != VALUE_NONE)))
            return word + length;
        name += length;
    }
    return NULL;
}

static void apply(const Translation *t, const Option *option, const char *value)
{
    // A comma in the name of an existing file or directory separates nothing.
    if (option->form == VALUE_NONE || option->form == VALUE_ONE ||
        (strchr(value, ',') && access(path_join(t->arena, t->directory, value), F_OK) == 0)) {
        option->action(t, value, option->detail);
        return;
    }
    Strings values = split_list(t, value, option->detail ? option->detail : "");
    vec_each (item, &values)
        option->action(t, *item, option->detail);
}

// Returns how many words the option has.
static size_t translate_option(const Translation *t, const char *word, const char *next)
{
    const Option *option = OPTIONS;
    const char *rest = after_name(option, word);
    while (!rest && ++option < OPTIONS + COUNT_OF(OPTIONS))
        rest = after_name(option, word);
    bool takes_next = rest && !*rest && option->form != VALUE_NONE;
    if (text_starts_with(word, "-Wp,"))
        pass_to_host_compiler(t, word + strlen("-Wp,"), "");
    else if (rest && option->action && (!takes_next || *next))
        apply(t, option, takes_next ? next : rest + (*rest == '='));
    else if (*word == '-')
        vec_push(t->arena, &t->flags->ignored, word);
    return 1 + takes_next;
}

static void translate(Translation t, const Strings *words)
{
    if (++t.nesting > MAX_NESTING)
        return;
    for (size_t i = 0; i < words->count;)
        i += translate_option(&t, words->items[i], i + 1 < words->count ? words->items[i + 1] : "");
}

void flags_translate(Arena *arena, BuildFlags *flags, const Strings *words, const char *directory,
                     Compiler compiler)
{
    translate((Translation){arena, flags, directory, compiler}, words);
}

Strings flags_for_clang(Arena *arena, const BuildFlags *flags)
{
    Strings result = {0};
    if (flags->architecture)
        vec_push(arena, &result, text_format(arena, "-D__CUDA_ARCH_LIST__=%d0", flags->architecture));
    if (flags->has_all_features)
        vec_push(arena, &result, text_format(arena, "-D__CUDA_ARCH_FEAT_SM%d_ALL", flags->architecture));
    strings_extend(arena, &result, &flags->options);
    if (flags->c_standard)
        vec_push(arena, &result, text_format(arena, "-std=%s", flags->c_standard));
    if (flags->cxx_standard)
        vec_push(arena, &result, text_format(arena, "-std=%s", flags->cxx_standard));
    return result;
}
