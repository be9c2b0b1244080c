#include "cli/inputs.h"

#include <unistd.h>

bool open_input(struct input *input, const char *name, struct manifest *manifest,
                struct error *error)
{
    if (manifest)
        manifest_add_file(manifest, name);
    return input_open(input, name, error);
}

struct report_reader *open_report(const char *name, const char *const *other_kinds,
                                  struct manifest *manifest, struct error *error)
{
    struct input input;
    if (open_input(&input, name, manifest, error))
        return report_open_input(input, other_kinds, error);
    input_close(&input);
    return NULL;
}

bool open_reports(struct report_reader **readers, const char *const *names,
                  struct manifest *manifest, struct error *error)
{
    for (size_t i = 0; names[i]; i++) {
        if (!(readers[i] = open_report(names[i], NULL, manifest, error)))
            return false;
    }
    return true;
}

bool names_a_run(const char *name)
{
    return name[0] == '@' && access(name, F_OK) != 0;
}
