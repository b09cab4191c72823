#include "frontend/dialect.h"

#include "frontend/builtin.h"
#include "frontend/installation.h"
#include "support/files.h"

static void add_macro(Arena *arena, CompilerFlags *flags, const char *definition)
{
    int length = (int)strcspn(definition, "=");
    buffer_format(arena, &flags->macros, "#define %.*s %s\n", length, definition,
                  definition[length] ? definition + length + 1 : "1");
}

static bool holds_runtime(Arena *arena, const char *directory)
{
    return is_file(path_join(arena, directory, "cuda_runtime_api.h")) &&
           is_file(path_join(arena, directory, "driver_types.h"));
}

// As it is installed: its sources lack the generated header.
static bool holds_torch(Arena *arena, const char *directory)
{
    return is_file(path_join(arena, directory, "ATen/Functions.h"));
}

// Those of PyTorch, of the system, of pip or of conda.
static bool holds_packages(Arena *arena, const char *directory)
{
    if (holds_torch(arena, directory) || holds_torch(arena, path_join(arena, directory, "../../../..")) ||
        path_is_within(directory, "/usr/include") || path_is_within(directory, "/usr/local/include") ||
        strstr(directory, "/site-packages/") || strstr(directory, "/dist-packages/"))
        return true;
    for (; directory[0] == '/' && directory[1]; directory = path_directory(arena, directory))
        if (text_equal(path_name(directory), "include") &&
            is_directory(path_join(arena, directory, "../conda-meta")))
            return true;
    return false;
}

// Installed headers are never the project's, whichever flag names them, and there is one toolkit only.
static void add_directory(Arena *arena, CompilerFlags *flags, const char *option, const char *directory)
{
    if (text_equal(directory, "/usr/include") || holds_runtime(arena, directory) ||
        (text_equal(path_name(directory), "cccl") && holds_runtime(arena, path_directory(arena, directory))))
        return;
    bool is_installed = holds_packages(arena, directory);
    bool is_project = text_among(option, "-I -iquote") && !is_installed;
    vec_push(arena, is_project ? &flags->project_directories : &flags->system_directories, directory);
    vec_push(arena, &flags->search, is_installed ? "-isystem" : option);
    vec_push(arena, &flags->search, directory);
    flags->has_torch |= holds_torch(arena, directory);
    if (is_installed)
        vec_push(arena, &flags->for_torch, text_format(arena, "-isystem%s", directory));
}

static void add_option(Arena *arena, CompilerFlags *flags, const char *option, const char *value)
{
    if (text_among(option, "-D -U") && text_starts_with(value, "__CUDA_NO_"))
        vec_push(arena, &flags->for_torch, text_format(arena, "%s%s", option, value));
    if (text_equal(option, "-D")) {
        add_macro(arena, flags, value);
    } else if (text_equal(option, "-U")) {
        buffer_format(arena, &flags->macros, "#undef %s\n", value);
    } else if (text_equal(option, "-include")) {
        vec_push(arena, &flags->forced_includes, value);
    } else if (text_equal(option, "-std=")) {
        *(strstr(value, "++") ? &flags->standard : &flags->c_standard) = value;
    } else if (!text_equal(option, "-x")) { // the language is found by trying
        add_directory(arena, flags, option, path_resolve(arena, value));
    }
}

static const char *known_option(const char *flag)
{
    static const char *const options[] = {"-D",      "-U",    "-I",         "-include", "-isystem",
                                          "-iquote", "-std=", "-idirafter", "-x"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (text_starts_with(flag, options[i]))
            return options[i];
    return NULL;
}

static Strings toolkit_directories(Arena *arena, const char *toolkit)
{
    Strings directories = {0};
    if (toolkit) {
        vec_push(arena, &directories, path_join(arena, toolkit, "include"));
        vec_push(arena, &directories, path_join(arena, toolkit, "include/cccl"));
    }
    return directories;
}

CompilerFlags compiler_flags_sort(Arena *arena, const char *toolkit, const Strings *flags)
{
    static const char *const usual[] = {"/usr/include", "/usr/include/x86_64-linux-gnu",
                                        "/usr/include/aarch64-linux-gnu", "/usr/local/include"};
    CompilerFlags sorted = {toolkit, .system_directories = toolkit_directories(arena, toolkit)};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        const char *option = known_option(flag);
        if (!option)
            vec_push(arena, &sorted.language, flag);
        else if (flag[strlen(option)])
            add_option(arena, &sorted, option, flag + strlen(option));
        else if (i + 1 < flags->count)
            add_option(arena, &sorted, option, flags->items[++i]);
    }
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        vec_push(arena, &sorted.system_directories, usual[i]);
    installation_add_directories(arena, &sorted.system_directories);
    return sorted;
}

// Nearly all older code is valid C++17 too, which the toolkit's libraries need, and each further
// standard would take its own precompiled headers.
static const char *usual_standard(const char *asked)
{
    const char *year = asked ? strstr(asked, "++") + 2 : "";
    if (year[0] != '2')
        return "gnu++17";
    return text_among(year, "20 2a") ? "gnu++20" : "gnu++2b";
}

Dialect dialect_usual(const CompilerFlags *flags, const char *path, Prelude needed)
{
    if (text_equal(path_extension(path), ".c"))
        return (Dialect){LANGUAGE_C, PRELUDE_NONE, flags->c_standard ? flags->c_standard : "gnu17"};
    return (Dialect){LANGUAGE_CUDA, needed > PRELUDE_BROAD ? needed : PRELUDE_BROAD,
                     usual_standard(flags->standard)};
}

Strings dialect_arguments(Arena *arena, Dialect dialect, const CompilerFlags *flags)
{
    static const char *const languages[] = {
        // The prelude includes the toolkit itself, so clang must not look for one.
        [LANGUAGE_CUDA] =
            ("-x cuda --cuda-host-only -nocudainc -nocudalib -fgpu-rdc --cuda-path=" VIRTUAL_ROOT),
        [LANGUAGE_CXX] = "-x c++",
        [LANGUAGE_C] = "-x c",
    };
    // -Wno-everything also silences what only clang makes an error, such as narrowing in braces.
    // Only -w spares it the analyses behind the warnings.
    static const char common[] = "-w -Wno-everything -ferror-limit=0 -fno-spell-checking -fdeclspec "
                                 "-isystem" BUILTIN_ROOT " -idirafter" BUILTIN_ROOT "/fallback";
    Strings arguments =
        text_split(arena, text_format(arena, "%s %s", languages[dialect.language], common), ' ');
    vec_push(arena, &arguments, "-fpch-instantiate-templates"); // also in an incomplete unit
    installation_add_arguments(arena, &arguments);
    vec_push(arena, &arguments, text_format(arena, "-std=%s", dialect.standard));
    Strings directories = toolkit_directories(arena, flags->toolkit);
    vec_each (directory, &directories)
        if (!text_equal(*directory, "/usr/include")) // naming it would break #include_next
            vec_push(arena, &arguments, text_format(arena, "-isystem%s", *directory));
    if (flags->toolkit)
        vec_push(arena, &arguments, "-D__CUDALINT_TOOLKIT__");
    strings_extend(arena, &arguments, &flags->language);
    if (dialect.prelude == PRELUDE_TORCH)
        strings_extend(arena, &arguments, &flags->for_torch);
    return arguments;
}

const char *search_environment(Arena *arena)
{
    static const char *const names[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value)
            buffer_format(arena, &text, " %s=%s", names[i], value);
    }
    return buffer_text(&text);
}

const char *dialect_prelude(Dialect dialect)
{
    static const char *const paths[] = {
        [PRELUDE_RUNTIME] = "prelude/runtime.h",
        [PRELUDE_BROAD] = "prelude/broad.h",
        [PRELUDE_THRUST] = "prelude/thrust.h",
        [PRELUDE_TORCH] = "prelude/torch.h",
    };
    return paths[dialect.prelude];
}
