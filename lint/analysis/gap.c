#include "analysis/trace.h"

void give_up(const Trace *trace, Place place, unsigned subjects, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vec_push(trace->arena, trace->gaps,
             (Gap){place, subjects, text_vformat(trace->arena, format, arguments)});
    va_end(arguments);
}
