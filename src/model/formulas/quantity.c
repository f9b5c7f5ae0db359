#include "model/formulas/quantity.h"

#include <string.h>

#include "base/limits.h"

sl_quantity *sl_quantity_new(const sl_quantity_term *terms, size_t count)
{
    g_assert(count > 0 && count <= SL_MAX_QUANTITY_TERMS);
    sl_quantity *quantity = g_malloc(sizeof *quantity + count * sizeof *terms);
    quantity->count = count;
    memcpy(quantity->terms, terms, count * sizeof *terms);
    return quantity;
}

sl_quantity *sl_quantity_of_number(double number)
{
    sl_quantity_term term = {.operation = SL_QUANTITY_NUMBER, .number = number};
    return sl_quantity_new(&term, 1);
}

sl_quantity *sl_quantity_of_parameter(size_t parameter)
{
    sl_quantity_term term = {.operation = SL_QUANTITY_PARAMETER, .parameter = parameter};
    return sl_quantity_new(&term, 1);
}

sl_quantity *sl_quantity_copy(const sl_quantity *quantity)
{
    return quantity == NULL ? NULL : sl_quantity_new(quantity->terms, quantity->count);
}

void sl_quantity_free(sl_quantity *quantity)
{
    g_free(quantity);
}

/* The value of the operand that ends before `*end`, which is moved back to its start. */
static double evaluate_before(const sl_quantity_term **end, const double *parameters)
{
    const sl_quantity_term *term = --*end;
    if (term->operation == SL_QUANTITY_NUMBER)
        return term->number;
    if (term->operation == SL_QUANTITY_PARAMETER)
        return parameters[term->parameter];

    double right = evaluate_before(end, parameters);
    if (term->operation == SL_QUANTITY_NEGATE)
        return -right;
    double left = evaluate_before(end, parameters);
    switch (term->operation) {
    case SL_QUANTITY_ADD:
        return left + right;
    case SL_QUANTITY_SUBTRACT:
        return left - right;
    case SL_QUANTITY_MULTIPLY:
        return left * right;
    default:
        return left / right;
    }
}

double sl_quantity_evaluate(const sl_quantity *quantity, const double *parameters)
{
    /* Nearly all are one number or one name, and engines evaluate them for every lane. */
    const sl_quantity_term *first = quantity->terms;
    if (quantity->count == 1)
        return first->operation == SL_QUANTITY_NUMBER ? first->number
                                                      : parameters[first->parameter];
    const sl_quantity_term *end = quantity->terms + quantity->count;
    return evaluate_before(&end, parameters);
}

bool sl_quantity_uses(const sl_quantity *quantity, size_t parameter)
{
    for (size_t i = 0; quantity != NULL && i < quantity->count; i++) {
        const sl_quantity_term *term = &quantity->terms[i];
        if (term->operation == SL_QUANTITY_PARAMETER && term->parameter == parameter)
            return true;
    }
    return false;
}
