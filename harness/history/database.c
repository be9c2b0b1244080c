#include "history/database.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/files.h"

enum {
    APPLICATION_ID = 0x666f6774, /* "fogt" */
    SCHEMA_VERSION = 1,
    WAIT_MS = 10,
    PATIENCE_SECONDS = 5,
};

static const char schema[] =
    "CREATE TABLE runs (\n"
    "  number INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, started TEXT,\n"
    "  name TEXT NOT NULL, note TEXT, git_commit TEXT, scenario TEXT NOT NULL,\n"
    "  seed INTEGER NOT NULL, scenario_digest TEXT NOT NULL,\n"
    "  game TEXT NOT NULL, objective TEXT NOT NULL,\n"
    "  case_set TEXT NOT NULL, complete INTEGER NOT NULL, cases INTEGER NOT NULL,\n"
    "  failed INTEGER NOT NULL, unjudged INTEGER NOT NULL, score REAL NOT NULL,\n"
    "  max_score REAL NOT NULL, mean_cost REAL, digest TEXT NOT NULL);\n"
    "CREATE TABLE cases (\n"
    "  number INTEGER PRIMARY KEY, hash INTEGER NOT NULL UNIQUE, id TEXT NOT NULL,\n"
    "  group_name TEXT NOT NULL, family TEXT NOT NULL, setup TEXT NOT NULL);\n"
    "CREATE TABLE results (\n"
    "  run INTEGER, case_number INTEGER, verdict TEXT NOT NULL, score REAL NOT NULL, cost REAL,\n"
    "  PRIMARY KEY (run, case_number)) WITHOUT ROWID;\n"
    "CREATE TABLE steps (\n"
    "  run INTEGER PRIMARY KEY, previous INTEGER NOT NULL, outcome TEXT NOT NULL, ratio REAL,\n"
    "  difference REAL, low REAL, high REAL, sentence TEXT NOT NULL);\n"
    "CREATE TABLE reports (\n"
    "  run INTEGER, part INTEGER, size INTEGER NOT NULL, data BLOB NOT NULL,\n"
    "  PRIMARY KEY (run, part));\n"
    "CREATE TABLE packed_costs (run INTEGER PRIMARY KEY, data BLOB NOT NULL);\n";

char *database_find(void)
{
    char *directory = getcwd(NULL, 0), *path = NULL;
    for (char *end = directory ? strchr(directory, '\0') : NULL; end;
         end = strrchr(directory, '/')) {
        *end = '\0';
        path = path_join(directory, DATABASE_PATH);
        if (access(path, F_OK) == 0)
            break;
        free(path);
        path = NULL;
    }
    free(directory);
    return path;
}

bool database_give_up(struct database *database)
{
    database->failed = true;
    return false;
}

bool database_fail_damaged(struct database *database, const char *cause)
{
    if (!database->failed)
        error_set(database->error, STATUS_BAD_INPUT,
                  "%s is damaged (%s); move it away, and `fogtrap history --init` starts another",
                  database->path, cause);
    return database_give_up(database);
}

/* Takes SQLite's result of the call that was just made. */
static bool check(struct database *database, int code)
{
    if (database->failed || code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return !database->failed;
    const char *path = database->path, *cause = sqlite3_errmsg(database->handle);
    int system = sqlite3_system_errno(database->handle);
    /* After a failed commit only the file knows it. */
    if (code == SQLITE_IOERR && !system)
        sqlite3_file_control(database->handle, NULL, SQLITE_FCNTL_LAST_ERRNO, &system);
    struct error *error = database->error;
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
        code == SQLITE_CONSTRAINT)
        return database_fail_damaged(database, cause);
    if (code == SQLITE_BUSY)
        error_set(error, STATUS_HARNESS, "%s is locked by another program", path);
    else if (code == SQLITE_READONLY)
        error_set(error, STATUS_BAD_INPUT, "%s is read-only, or its directory is", path);
    else if (code == SQLITE_FULL || system == EFBIG || system == EDQUOT)
        error_set(error, STATUS_HARNESS, "%s cannot grow: the disk or a quota is full", path);
    else
        error_set(error, status_of_errno(system), "%s: %s%s%s", path, cause, system ? ": " : "",
                  system ? strerror(system) : "");
    return database_give_up(database);
}

static bool execute(struct database *database, const char *sql)
{
    return !database->failed &&
           check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

/* Any number of runs may queue for the lock, so only time in which the file does not change counts
 * against the patience. */
static int wait_for_lock(void *context, int earlier_calls)
{
    struct database *database = context;
    struct stat status = {0};
    stat(database->path, &status);
    int64_t change = status.st_mtim.tv_sec * INT64_C(1000000) + status.st_mtim.tv_nsec / 1000;
    if (earlier_calls == 0 || change != database->last_change)
        database->waits = 0;
    database->last_change = change;
    sqlite3_sleep(WAIT_MS);
    return ++database->waits < PATIENCE_SECONDS * 1000 / WAIT_MS;
}

static bool make_directory(struct database *database)
{
    static const char ignore[] = ".fogtrap/.gitignore";
    struct stat status;
    if (stat(ignore, &status) == 0 && status.st_size > 0)
        return true;
    int fd =
        make_parent_directories(ignore) ? open(ignore, O_WRONLY | O_CREAT | O_CLOEXEC, 0666) : -1;
    bool made = (fd >= 0 && write_all(fd, span_of("*\n"))) ||
                fail_errno(database->error, ignore, "create it");
    close_once(&fd);
    return made;
}

static int64_t ask(struct database *database, const char *sql)
{
    sqlite3_stmt *query = database_query(database, sql, "");
    int64_t answer = database_next(database, query) ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_reset(query);
    return answer;
}

static bool create_tables(struct database *database)
{
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    return database->is_new = execute(database, schema) && execute(database, marks);
}

static bool check_schema(struct database *database, enum database_mode mode)
{
    int64_t id = ask(database, "PRAGMA application_id"),
            version = ask(database, "PRAGMA user_version");
    bool is_empty = !id && !version && !ask(database, "SELECT count(*) FROM sqlite_master");
    if (database->failed)
        return false;
    if (is_empty && mode == DATABASE_CREATE)
        return create_tables(database);
    if (is_empty)
        return fail_input(database->error, "%s is empty; `fogtrap history --init` sets it up",
                          database->path);
    if (version > SCHEMA_VERSION)
        return fail_input(database->error,
                          "%s needs a newer fogtrap: its schema is version %" PRId64
                          ", and this one knows %d",
                          database->path, version, SCHEMA_VERSION);
    return (id == APPLICATION_ID && version == SCHEMA_VERSION) ||
           database_fail_damaged(database, "it is not fogtrap's");
}

static bool connect_to_file(struct database *database, enum database_mode mode)
{
    /* Even a reader must be able to roll back what a killed writer left. */
    int flags = SQLITE_OPEN_READWRITE | (mode == DATABASE_CREATE ? SQLITE_OPEN_CREATE : 0);
    if (!check(database, sqlite3_open_v2(database->path, &database->handle, flags, NULL)))
        return false;
    sqlite3_busy_handler(database->handle, wait_for_lock, database);
    /* So that removing a run shrinks the file. It can be set only before the first table. */
    if (mode == DATABASE_CREATE && ask(database, "PRAGMA page_count") == 0)
        execute(database, "PRAGMA auto_vacuum = FULL");
    return execute(database, mode == DATABASE_READ ? "BEGIN" : "BEGIN IMMEDIATE");
}

bool database_open(struct database *database, enum database_mode mode, struct error *error)
{
    *database = (struct database){.path = mode == DATABASE_CREATE ? must_strdup(DATABASE_PATH)
                                                                  : database_find(),
                                  .error = error};
    bool opened = (database->path ||
                   fail_input(error, "there is no history (" DATABASE_PATH ") in this directory or "
                                     "above it; `fogtrap history --init` starts one")) &&
                  (mode != DATABASE_CREATE || make_directory(database)) &&
                  connect_to_file(database, mode) && check_schema(database, mode);
    return opened || database_give_up(database);
}

bool database_close(struct database *database)
{
    for (sqlite3_stmt *query;
         database->handle && (query = sqlite3_next_stmt(database->handle, NULL));)
        sqlite3_finalize(query);
    execute(database, "COMMIT");
    sqlite3_close(database->handle);
    free(database->path);
    return !database->failed;
}

static sqlite3_stmt *prepare(struct database *database, const char *sql)
{
    sqlite3_stmt *query = NULL;
    while ((query = sqlite3_next_stmt(database->handle, query)) &&
           strcmp(sqlite3_sql(query), sql) != 0)
        continue;
    if (query)
        sqlite3_reset(query);
    else
        check(database, sqlite3_prepare_v2(database->handle, sql, -1, &query, NULL));
    return query;
}

static int bind_bytes(sqlite3_stmt *query, int place, struct span bytes)
{
    return sqlite3_bind_blob64(query, place, bytes.data, bytes.size, SQLITE_STATIC);
}

sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *query = database->failed ? NULL : prepare(database, sql);
    va_list values;
    va_start(values, types);
    for (int place = 1; query && *types; types++, place++)
        check(database, *types == 'i'   ? sqlite3_bind_int64(query, place, va_arg(values, int64_t))
                        : *types == 'd' ? sqlite3_bind_double(query, place, va_arg(values, double))
                        : *types == 'b'
                            ? bind_bytes(query, place, va_arg(values, struct span))
                            : sqlite3_bind_text(query, place, va_arg(values, const char *), -1,
                                                SQLITE_STATIC));
    va_end(values);
    return query;
}

bool database_next(struct database *database, sqlite3_stmt *query)
{
    int code = database->failed ? SQLITE_DONE : sqlite3_step(query);
    return check(database, code) && code == SQLITE_ROW;
}

double column_number(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL ? NAN
                                                           : sqlite3_column_double(row, column);
}

const char *column_text(sqlite3_stmt *row, int column)
{
    return (const char *)sqlite3_column_text(row, column);
}

struct span column_bytes(sqlite3_stmt *row, int column)
{
    const char *data = sqlite3_column_blob(row, column);
    return (struct span){data, sqlite3_column_bytes(row, column)};
}
