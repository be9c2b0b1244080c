#include "base/names.h"

#include "base/json.h"

uint32_t name_table_number(struct name_table *table, const char *name, struct arena *arena)
{
    if (!table->numbers)
        table->numbers = arena_keep(arena, json_object());
    const json_t *known = json_object_get(table->numbers, name);
    if (known)
        return (uint32_t)json_integer_value(known);
    json_put(table->numbers, name, json_integer((json_int_t)table->names.count));
    return (uint32_t)LIST_ADD(arena, table->names, arena_clean(arena, span_of(name)));
}
