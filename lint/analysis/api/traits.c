// What is known of the functions that have no row.
#include "analysis/api/api.h"

static const struct {
    const char *names;
    unsigned traits;
} BY_NAME[] = {
    {"printf fprintf", TRAIT_STANDARD | TRAIT_FORMATS},
    {"write memcmp strlen puts fputs", TRAIT_ONLY_READS},
    {"std::operator<<", TRAIT_PRINTS_TEXT},
    {"std::basic_string::basic_string std::valarray::valarray", TRAIT_COPIES_RANGE},
    {"std::distance std::next std::prev std::make_move_iterator mlock munlock madvise", TRAIT_KEEPS_ADDRESS},
};

unsigned api_traits(const char *name)
{
    unsigned traits = strstr(name, "operator") ? TRAIT_KEEPS_ADDRESS : 0;
    if (text_starts_with(name, "std::"))
        traits |= TRAIT_HAS_NAMESPACE | TRAIT_STANDARD;
    else if (strstr(name, "::"))
        traits |= TRAIT_HAS_NAMESPACE | (text_starts_with(name, "__gnu_cxx::") ? 0 : TRAIT_MAY_USE_CUDA);
    for (size_t i = 0; i < COUNT_OF(BY_NAME); i++)
        if (text_among(name, BY_NAME[i].names))
            traits |= BY_NAME[i].traits;
    return traits;
}

bool api_is_accessor(const char *method)
{
    return text_among(method, "data data_ptr data_handle begin end size numel stream get_stream");
}
