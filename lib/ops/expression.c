#include "ops/expression.h"

#include <string.h>

enum { SCALAR = 1, PER_ROW, PER_COL };

spg_map_operand spg_map_scalar(const char *name, spg_scalar value)
{
    return (spg_map_operand){name, SCALAR, .scalar = value};
}

spg_map_operand spg_map_per_row(const char *name, const spg_vector *values)
{
    return (spg_map_operand){name, PER_ROW, .vector = values};
}

spg_map_operand spg_map_per_col(const char *name, const spg_vector *values)
{
    return (spg_map_operand){name, PER_COL, .vector = values};
}

static bool mentions(const char *text, const char *name)
{
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name))
        if ((at == text || !spgi_is_name_character(at[-1])) &&
            !spgi_is_name_character(at[strlen(name)]))
            return true;
    return false;
}

static spg_status check_operand(const spg_matrix *A, const spg_map_operand *operands, int32_t at)
{
    const spg_map_operand *const operand = &operands[at];
    const char *const name = operand->name;
    if (operand->kind < SCALAR || operand->kind > PER_COL)
        return SPGI_INVALID("operand %d was not made by an spg_map_ function", at + 1);
    if (!name || !spgi_is_identifier(name) || spgi_starts_with_any_case(name, "spg_") ||
        mentions("a b i j", name))
        return SPGI_INVALID("operand %d needs a C name other than a, b, i, j or spg_...", at + 1);
    for (int32_t earlier = 0; earlier < at; earlier++)
        if (strcmp(operands[earlier].name, name) == 0)
            return SPGI_INVALID("two operands are named %s", name);
    if (operand->kind == SCALAR)
        return spgi_check_scalar(A->object.context, operand->scalar, name, spgi_value_type(A),
                                 NULL);
    return spgi_check_vector(
        A->object.context, operand->vector, name, spgi_value_type(A),
        spgi_rows(A, operand->kind == PER_ROW ? SPG_OP_NONE : SPG_OP_TRANSPOSE));
}

static void write_source(spgi_text *source, spgi_expression_kind kind, const char *text,
                         const spg_map_operand *operands, int32_t count)
{
    spgi_text_add(source, "#define SPG_PARAMETERS ");
    for (int32_t k = 0; k < count; k++)
        spgi_text_format(source, ", %s spg_operand%d",
                         operands[k].kind == SCALAR ? "spg_value" : "spg_vector_in", k);
    spgi_text_add(source, "\n#define SPG_OPERANDS ");
    for (int32_t k = 0; k < count; k++)
        spgi_text_format(source, ", spg_operand%d", k);
    spgi_text_format(source,
                     "\nSPG_FUNCTION %s spg_evaluate(const spg_value a, const spg_value %s, "
                     "const spg_i64 i, const spg_i64 j SPG_PARAMETERS) {",
                     kind == SPGI_PREDICATE ? "bool" : "spg_value",
                     kind == SPGI_BINARY ? "b" : "spg_unused");
    for (int32_t k = 0; k < count; k++)
        if (operands[k].kind == SCALAR)
            spgi_text_format(source, " const spg_value %s = spg_operand%d;", operands[k].name, k);
        else
            spgi_text_format(source, " const spg_value %s = SPG_AT(spg_operand%d, %c);",
                             operands[k].name, k, operands[k].kind == PER_ROW ? 'i' : 'j');
    spgi_text_format(source, " return (\n%s\n); }\n", text);
}

spg_status spgi_expression_new(spgi_expression_kind kind, const char *text, const spg_matrix *A,
                               const spg_map_operand *operands, int32_t operand_count,
                               spgi_expression **expression)
{
    if (!text)
        return SPGI_INVALID("the expression is NULL");
    if (operand_count < 0 || operand_count > SPGI_MAX_OPERANDS || (operand_count && !operands))
        return SPGI_INVALID("there must be 0 to %d operands, and not NULL", SPGI_MAX_OPERANDS);
    spgi_expression *const made = spgi_scratch(1, sizeof *made);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    made->varies_by_row = mentions(text, "i");
    made->varies_by_col = mentions(text, "j");
    made->operand_count = operand_count;
    for (int32_t k = 0; k < operand_count; k++) {
        const spg_map_operand *const operand = &operands[k];
        SPGI_TRY(check_operand(A, operands, k));
        made->operands[k] = operand->kind == SCALAR ? spg_arg_value(operand->scalar)
                                                    : spg_in_vector(operand->vector);
        made->varies_by_row |= operand->kind == PER_ROW && mentions(text, operand->name);
        made->varies_by_col |= operand->kind == PER_COL && mentions(text, operand->name);
    }
    spgi_text *const source = spgi_scratch_text();
    if (!source)
        return SPG_ERROR_OUT_OF_MEMORY;
    write_source(source, kind, text, operands, operand_count);
    made->kernel = (spgi_kernel){
        "ops/map.cl", .value_type = spgi_value_type(A), .index_type = spgi_index_type(A),
        .constants = {{"SPG_SELECTING", kind == SPGI_PREDICATE}}, .generated = source->data};
    *expression = made;
    return spgi_text_check(source);
}

void spgi_expression_call(spgi_expression *expression, const char *function, const spg_arg *own,
                          int32_t own_count)
{
    expression->kernel.function = function;
    expression->arg_count = own_count + expression->operand_count;
    memcpy(expression->args, own, (size_t)own_count * sizeof *own);
    memcpy(expression->args + own_count, expression->operands,
           (size_t)expression->operand_count * sizeof *own);
}
