#include "formats/experiment/midas.h"

#include <math.h>

#include "formats/experiment/midas_columns.h"

bool sl_input_is_midas(const sl_input *input)
{
    g_autoptr(sl_sheet) sheet = sl_midas_open(input, NULL);
    return sheet != NULL;
}

static bool read_dose(sl_sheet *sheet, size_t column, double *dose, sl_error **error)
{
    if (!sl_sheet_number(sheet, column, dose, error))
        return false;
    if (isnan(*dose))
        *dose = 0;
    return *dose >= 0 ||
           sl_fail_at(error, sl_sheet_place(sheet),
                      "the dose in column '%s' is negative; write 1 if it was given and 0 if not",
                      sl_sheet_column_name(sheet, column));
}

static bool read_cell_line(const sl_midas_columns *columns, size_t *cell_line, sl_error **error)
{
    size_t flagged_count = 0;
    *cell_line = 0;
    for (size_t index = 0; index < columns->cell_lines->len; index++) {
        double flag;
        if (!read_dose(columns->sheet, sl_midas_column_at(columns->cell_lines, index), &flag,
                       error))
            return false;
        flagged_count += flag != 0;
        *cell_line = flag != 0 ? index : *cell_line;
    }
    return columns->cell_lines->len <= 1 || flagged_count == 1 ||
           sl_fail_at(error, sl_sheet_place(columns->sheet),
                      "this row is marked as %zu cell lines; put a 1 under exactly one",
                      flagged_count);
}

/* Where nothing was measured the time may be left out; it is then the row's other one. */
static bool fill_in_times(const sl_midas_columns *columns, double *times, const double *values,
                          sl_error **error)
{
    size_t readout_count = columns->values->len;
    double row_time = NAN;
    for (size_t readout = 0; readout < readout_count && isnan(row_time); readout++)
        row_time = times[readout];
    for (size_t readout = 0; readout < readout_count; readout++) {
        if (isnan(times[readout]) && (isnan(row_time) || !isnan(values[readout])))
            return sl_fail_at(error, sl_sheet_place(columns->sheet),
                              "this row has no time for '%s'; fill in its DA column",
                              sl_names_at(columns->experiment->readouts, readout));
        times[readout] = (isnan(times[readout]) ? row_time : times[readout]) + 0.0; /* not -0 */
    }
    return true;
}

static bool read_measurements(const sl_midas_columns *columns, double *times, double *values,
                              sl_error **error)
{
    sl_sheet *sheet = columns->sheet;
    double common_time;
    if (!sl_sheet_number(sheet, columns->common_time, &common_time, error))
        return false;

    bool has_value = false;
    for (size_t readout = 0; readout < columns->values->len; readout++) {
        if (!sl_sheet_number(sheet, sl_midas_column_at(columns->own_times, readout),
                             &times[readout], error) ||
            !sl_sheet_number(sheet, sl_midas_column_at(columns->values, readout), &values[readout],
                             error))
            return false;
        times[readout] = isnan(times[readout]) ? common_time : times[readout];
        has_value |= !isnan(values[readout]);
    }
    return (!has_value || sl_sheet_require_full_row(sheet, error)) &&
           fill_in_times(columns, times, values, error);
}

static bool read_rows(const sl_midas_columns *columns, sl_error **error)
{
    sl_experiment *experiment = columns->experiment;
    g_autofree double *doses = g_new(double, columns->treatments->len + 1);
    g_autofree double *times = g_new(double, columns->values->len);
    g_autofree double *values = g_new(double, columns->values->len);

    while (sl_sheet_next(columns->sheet)) {
        size_t cell_line;
        for (size_t treatment = 0; treatment < columns->treatments->len; treatment++)
            if (!read_dose(columns->sheet, sl_midas_column_at(columns->treatments, treatment),
                           &doses[treatment], error))
                return false;
        if (!read_cell_line(columns, &cell_line, error) ||
            !read_measurements(columns, times, values, error))
            return false;
        sl_experiment_row row = {
            .condition = sl_experiment_add_condition(experiment, cell_line, doses),
            .number = experiment->rows->len + 1,
            .line = sl_sheet_place(columns->sheet).line,
        };
        sl_experiment_add_row(experiment, row, times, values);
    }
    return sl_sheet_finish(columns->sheet, error) &&
           (experiment->rows->len > 0 ||
            sl_fail_at(error, sl_sheet_place(columns->sheet),
                       "there is only a header; add a row for each sample"));
}

sl_experiment *sl_midas_read(const sl_input *input, sl_error **error)
{
    g_autoptr(sl_sheet) sheet = sl_midas_open(input, error);
    if (sheet == NULL)
        return NULL;

    g_autoptr(sl_experiment) experiment = sl_experiment_new(input->name);
    g_auto(sl_midas_columns) columns;
    if (!sl_midas_columns_read(&columns, sheet, experiment, error) || !read_rows(&columns, error))
        return NULL;
    return g_steal_pointer(&experiment);
}
