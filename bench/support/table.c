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

/* In JSON the cell is `text`, or if that is for people only, `*number`. */
static void put_cell(const char *text, const double *number)
{
    const bool last = table.column == table.count - 1;
    const int32_t padding = column_width(table.column) - width_of(text);
    if (bench.json && table.column == 0)
        json_open(NULL, '{');
    if (!bench.json)
        printf("| %s%*s %s", text, padding > 0 ? padding : 0, "", last ? "|\n" : "");
    else if (number)
        json_real(table.columns[table.column], 6, *number);
    else
        json_string(table.columns[table.column], text);
    if (bench.json && last)
        json_close('}');
    table.column = last ? 0 : table.column + 1;
    fflush(stdout);
}

void table_begin(const char *title, const char *const *columns, int32_t count)
{
    if (count > MAX_COLUMNS)
        fail("a table has at most %d columns", MAX_COLUMNS);
    memset(&table, 0, sizeof table);
    table.columns = columns;
    table.count = count;
    if (bench.json) {
        json_open(NULL, '{');
        json_string("title", title);
        json_open("rows", '[');
        return;
    }
    printf("\n%s\n\n", title);
    for (int32_t i = 0; i < 2 * count; i++)
        put_cell(i < count ? columns[i] : "---", NULL);
}

void table_text(const char *text) { put_cell(text, NULL); }

void table_number(double value)
{
    char text[40] = "";
    const double size = fabs(value);
    const int32_t decimals = size >= 100 || value == floor(value) ? 0 : size >= 10 ? 1 : 2;
    if (size < 0.01 && size > 0)
        snprintf(text, sizeof text, "%.1e", value);
    else if (isfinite(value))
        snprintf(text, sizeof text, "%.*f", decimals, value);
    if (value > 0 && isfinite(value) && strstr(table.columns[table.column], "×")) {
        table.log_sums[table.column] += log(value);
        table.terms[table.column]++;
    }
    put_cell(text, &value);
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
    if (bench.json) {
        json_close(']');
        json_close('}');
    }
}
