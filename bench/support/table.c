/* Results as a Markdown table or a JSON object. Cells print as they come, so a run that is cut
 * short still shows its rows. */
#include "support/bench.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COLUMNS = 32 };

static struct {
    const char *const *columns;
    int32_t count;
    int32_t column;
    int32_t rows;
    double log_sums[MAX_COLUMNS];
    int32_t terms[MAX_COLUMNS];
} table;

/* In characters rather than bytes. */
static int32_t width_of(const char *text)
{
    int32_t width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

static int32_t column_width(int32_t column)
{
    const int32_t least = column == 0 ? 14 : 6;
    return width_of(table.columns[column]) > least ? width_of(table.columns[column]) : least;
}

static void put_cell(const char *text, bool quoted)
{
    const bool last = table.column == table.count - 1;
    const int32_t padding = column_width(table.column) - width_of(text);
    if (bench.json)
        printf("%s\"%s\": %s%s%s%s",
               table.column ? ", "
               : table.rows ? ", {"
                            : "{",
               table.columns[table.column], quoted ? "\"" : "", text, quoted ? "\"" : "",
               last ? "}" : "");
    else
        printf("| %s%*s %s", text, padding > 0 ? padding : 0, "", last ? "|\n" : "");
    table.column = last ? 0 : table.column + 1;
    table.rows += last;
    fflush(stdout);
}

void table_begin(const char *title, const char *const *columns, int32_t count)
{
    if (count > MAX_COLUMNS)
        fail("a table has at most %d columns", MAX_COLUMNS);
    memset(&table, 0, sizeof table);
    table.columns = columns;
    table.count = count;
    printf(bench.json ? "{\"title\": \"%s\", \"rows\": [" : "\n%s\n\n", title);
    for (int32_t i = 0; i < 2 * count && !bench.json; i++)
        put_cell(i < count ? columns[i] : "---", true);
    table.rows = 0;
}

void table_text(const char *text) { put_cell(text, true); }

void table_number(double value)
{
    char text[40];
    const double size = fabs(value);
    if (!isfinite(value))
        snprintf(text, sizeof text, "%s", bench.json ? "null" : "");
    else if (bench.json || (size < 0.01 && size > 0))
        snprintf(text, sizeof text, bench.json ? "%.6g" : "%.1e", value);
    else
        snprintf(text, sizeof text, "%.*f",
                 size >= 100 || value == floor(value) ? 0
                 : size >= 10                         ? 1
                                                      : 2,
                 value);
    if (value > 0 && isfinite(value) && strstr(table.columns[table.column], "×")) {
        table.log_sums[table.column] += log(value);
        table.terms[table.column]++;
    }
    put_cell(text, false);
}

void table_end(void)
{
    bool has_means = false;
    for (int32_t i = 0; i < table.count; i++)
        has_means |= table.terms[i] > 1;
    if (has_means)
        table_text("geometric mean");
    for (int32_t i = 1; has_means && i < table.count; i++)
        table_number(table.terms[i] ? exp(table.log_sums[i] / table.terms[i]) : NAN);
    if (bench.json)
        puts("]}");
}
