#include "control/config.h"

bool configs_exclude(Configs *configs, const char *path)
{
    (void)configs;
    (void)path;
    return false;
}

Strings configs_flags(Configs *configs, const char *path)
{
    (void)configs;
    (void)path;
    return (Strings){0};
}
