#include "driver/input.h"

static int compare_inputs(const void *first, const void *second)
{
    return strcmp((*(const Input *const *)first)->file->path, (*(const Input *const *)second)->file->path);
}

void inputs_sort(Inputs *inputs)
{
    vec_sort(inputs, compare_inputs);
}

bool input_holds(const Input *input, const char *path)
{
    for (uint32_t i = UNIT_MAIN_FILE; input->unit && i < input->unit->files.count; i++)
        if (text_equal(path, unit_file_path(input->unit, i)))
            return true;
    return false;
}
