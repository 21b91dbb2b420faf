#include "ops/expression.h"

#include <string.h>

enum { SCALAR = 1, PER_ROW, PER_COL, PER_ELEMENT };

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

spg_map_operand spg_map_per_element(const char *name, const spg_dense *values)
{
    return (spg_map_operand){name, PER_ELEMENT, .vector = values};
}

static bool mentions(const char *text, const char *name)
{
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name))
        if ((at == text || !spgi_is_name_character(at[-1])) &&
            !spgi_is_name_character(at[strlen(name)]))
            return true;
    return false;
}

static spg_status check_operand(const spgi_domain *domain, const spg_map_operand *operands,
                                int32_t at)
{
    const spg_map_operand *const operand = &operands[at];
    const char *const name = operand->name;
    if (operand->kind < SCALAR || operand->kind > PER_ELEMENT)
        return SPGI_INVALID("operand %d was not made by an spg_map_ function", at + 1);
    if (!name || !spgi_is_identifier(name) || spgi_starts_with_any_case(name, "spg_") ||
        mentions("a b i j", name))
        return SPGI_INVALID("operand %d needs a C name other than a, b, i, j or spg_...", at + 1);
    for (int32_t earlier = 0; earlier < at; earlier++)
        if (strcmp(operands[earlier].name, name) == 0)
            return SPGI_INVALID("two operands are named %s", name);
    if (operand->kind == SCALAR)
        return spgi_check_scalar(domain->context, operand->scalar, name, domain->value_type, NULL);
    if (operand->kind == PER_ELEMENT)
        return spgi_check_dense(domain->context, operand->vector, name, domain->value_type,
                                domain->rows, domain->cols);
    return spgi_check_vector(domain->context, operand->vector, name, domain->value_type,
                             operand->kind == PER_ROW ? domain->rows : domain->cols);
}

spg_status spgi_check_same_or_apart(const spg_dense *array, const char *name, const spg_dense *C)
{
    const bool is_same = array->data.storage == C->data.storage &&
                         array->data.offset == C->data.offset &&
                         (C->rows <= 1 || spgi_row_stride(array) == spgi_row_stride(C)) &&
                         (C->cols <= 1 || spgi_col_stride(array) == spgi_col_stride(C));
    return is_same ? SPG_OK : spgi_check_apart(array, name, C, "C");
}

spg_status spgi_check_operands_apart(const spg_map_operand *operands, int32_t count,
                                     const spg_dense *C)
{
    for (const spg_map_operand *operand = operands; count > 0; operand++, count--)
        if (operand->kind == SCALAR)
            SPGI_TRY(spgi_check_scalar(C->object.context, operand->scalar, operand->name,
                                       C->data.type, C));
        else if (operand->kind == PER_ELEMENT)
            SPGI_TRY(spgi_check_same_or_apart(operand->vector, operand->name, C));
        else
            SPGI_TRY(spgi_check_apart(operand->vector, operand->name, C, "C"));
    return SPG_OK;
}

static void write_source(spgi_text *source, spgi_expression_kind kind, const char *text,
                         const spg_map_operand *operands, int32_t count)
{
    spgi_text_add(source, "#define SPG_PARAMETERS ");
    for (int32_t k = 0; k < count; k++)
        spgi_text_format(source, ", %s spg_operand%d",
                         operands[k].kind == SCALAR        ? "spg_value"
                         : operands[k].kind == PER_ELEMENT ? "spg_dense_in"
                                                           : "spg_vector_in",
                         k);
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
        else if (operands[k].kind == PER_ELEMENT)
            spgi_text_format(source, " const spg_value %s = SPG_AT2(spg_operand%d, i, j);",
                             operands[k].name, k);
        else
            spgi_text_format(source, " const spg_value %s = SPG_AT(spg_operand%d, %c);",
                             operands[k].name, k, operands[k].kind == PER_ROW ? 'i' : 'j');
    spgi_text_format(source, " return (\n%s\n); }\n", text);
}

spg_status spgi_expression_new(spgi_expression_kind kind, const char *text,
                               const spgi_domain *domain, const spg_map_operand *operands,
                               int32_t operand_count, spgi_expression **expression)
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
        SPGI_TRY(check_operand(domain, operands, k));
        made->operands[k] = operand->kind == SCALAR        ? spg_arg_value(operand->scalar)
                            : operand->kind == PER_ELEMENT ? spg_in_dense(operand->vector)
                                                           : spg_in_vector(operand->vector);
        const bool varies = operand->kind != SCALAR && mentions(text, operand->name);
        made->varies_by_row |= varies && operand->kind != PER_COL;
        made->varies_by_col |= varies && operand->kind != PER_ROW;
    }
    spgi_text *const source = spgi_scratch_text();
    if (!source)
        return SPG_ERROR_OUT_OF_MEMORY;
    write_source(source, kind, text, operands, operand_count);
    made->kernel = (spgi_kernel){
        "ops/map.cl", .value_type = domain->value_type, .index_type = domain->index_type,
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
