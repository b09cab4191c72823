// Every option, in the order of the help text. The man page and the completions are made from it.
#pragma once

// X(NAME, letter or 0, long name or NULL, value's name or NULL, help); H(heading)
#define OPTION_TABLE(X, H)                                                                                  \
    H("Rules")                                                                                              \
    X(SELECT, 0, "select", "RULES", "run only these rules or families, separated by commas")                \
    X(EXTEND_SELECT, 0, "extend-select", "RULES", "run these as well")                                      \
    X(IGNORE, 0, "ignore", "RULES", "do not run these")                                                     \
    X(PEDANTIC, 0, "pedantic", NULL, "also report what works today, is negligible or needs extreme inputs") \
    X(REPORT_UNUSED, 0, "report-unused-suppressions", NULL, "report NOLINT comments that suppress nothing") \
    H("Input")                                                                                              \
    X(EXCLUDE, 0, "exclude", "PATTERNS", "skip these paths, even if they are named")                        \
    X(STDIN_FILENAME, 0, "stdin-filename", "PATH", "lint standard input as if it were this file")           \
    X(CONFIG, 0, "config", "FILE", "use this instead of the nearest .cudalint.yaml")                        \
    X(NO_CONFIG, 0, "no-config", NULL, "use no .cudalint.yaml")                                             \
    X(INCLUDE, 'I', NULL, "DIR", "add an include directory")                                                \
    X(DEFINE, 'D', NULL, "NAME[=VALUE]", "define a macro")                                                  \
    X(UNDEFINE, 'U', NULL, "NAME", "undefine a macro")                                                      \
    X(DATABASE, 'p', NULL, "DIR", "take flags from DIR/compile_commands.json")                              \
    X(CUDA_PATH, 0, "cuda-path", "DIR", "use this CUDA Toolkit's headers, or 'none'")                       \
    X(MEASURED, 0, "measured", "FILE", "add the figures of a run that cudalint-verify recorded")            \
    H("Output")                                                                                             \
    X(FORMAT, 0, "format", "FORMAT", "full, concise, json, sarif, github or gitlab")                        \
    X(OUTPUT, 'o', "output", "FILE", "write the report to FILE")                                            \
    X(COLOR, 0, "color", "WHEN", "auto, always or never")                                                   \
    X(COVERAGE, 0, "coverage", NULL, "list each place that was not checked in full, and why")               \
    X(QUIET, 'q', "quiet", NULL, "print no summary and no progress")                                        \
    X(VERBOSE, 'v', "verbose", NULL, "tell how each file is parsed")                                        \
    H("Fixes")                                                                                              \
    X(FIX, 0, "fix", NULL, "make the repairs that are certain")                                             \
    X(DIFF, 0, "diff", NULL, "print them as a patch, and change nothing")                                   \
    H("Exit code")                                                                                          \
    X(BASELINE, 0, "baseline", "FILE", "leave out the findings accepted in FILE")                           \
    X(WRITE_BASELINE, 0, "write-baseline", "FILE", "accept today's findings into FILE")                     \
    X(FAIL_ON, 0, "fail-on", "SEVERITY", "exit with 1 from 'warning' up, or only on 'error'")               \
    X(EXIT_ZERO, 0, "exit-zero", NULL, "exit with 0 even if there are findings")                            \
    X(STRICT, 0, "strict", NULL, "exit with 2 if anything was only partly analysed")                        \
    H("Resources")                                                                                          \
    X(JOBS, 'j', "jobs", "N", "work on N files at a time")                                                  \
    X(NO_CACHE, 0, "no-cache", NULL, "neither read nor write the cache")                                    \
    X(TIMEOUT, 0, "timeout", "SECONDS", "give up on a file after this long")                                \
    X(MAX_MEMORY, 0, "max-memory", "MB", "limit each worker's memory")                                      \
    X(MAX_FILE_SIZE, 0, "max-file-size", "MB", "refuse larger files")                                       \
    X(MAX_DEPTH, 0, "max-depth", "N", "limit how deeply code may nest")                                     \
    H("Other")                                                                                              \
    X(STDIO, 0, "stdio", NULL, "no effect; some editors pass it to 'server'")                               \
    X(HELP, 'h', "help", NULL, "print this help")                                                           \
    X(VERSION, 'V', "version", NULL, "print the version")
