#include "program.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arguments.h"
#include "help.h"
#include "progress.h"
#include "questions.h"

static int fail(sl_error *error)
{
    (void)fprintf(stderr, "siglogic: %s\n", sl_error_get_message(error));
    sl_error_free(error);
    return EXIT_BAD_INPUT;
}

static void print_messages(const sl_result *result, bool shows_findings)
{
    for (size_t i = 0; i < sl_result_note_count(result); i++)
        (void)fprintf(stderr, "note: %s\n", sl_result_note(result, i));
    for (size_t i = 0; shows_findings && i < sl_result_finding_count(result); i++)
        (void)fprintf(stderr, "%s\n", sl_result_finding(result, i));
}

static int run_job(sl_job *job, bool shows_findings)
{
    progress_display progress;
    progress_start(&progress);
    sl_job_set_progress(job, progress_show, &progress);
    sl_job_set_stream(job, stdout);
    question_prompt prompt = {0};
    sl_job_set_questions(job, question_ask, &prompt);

    sl_error *error = NULL;
    sl_result *result = sl_job_run(job, &error);
    free(prompt.line);
    progress_finish(&progress, result == NULL);
    if (result == NULL)
        return fail(error);

    print_messages(result, shows_findings);
    bool holds = sl_result_holds(result);
    sl_result_free(result);
    return holds ? EXIT_SUCCESS : EXIT_ANSWER_IS_NO;
}

static int run_command(const char *name, int argc, char **argv, sl_cluster *cluster)
{
    sl_error *error = NULL;
    const sl_command *command = sl_command_find(name, &error);
    if (command == NULL)
        return fail(error);

    sl_job *job = sl_job_new(command);
    sl_job_set_cluster(job, cluster);
    command_line line = {.command = command, .job = job, .shows_findings = isatty(STDERR_FILENO)};
    int status = EXIT_SUCCESS;
    if (!command_line_parse(&line, argc, argv, &error))
        status = fail(error);
    else if (line.wants_help)
        help_print_command(command);
    else
        status = run_job(job, line.shows_findings);
    sl_job_free(job);
    return status;
}

static int run_line(int argc, char **argv, sl_cluster *cluster)
{
    if (argc < 2) {
        help_print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *word = argv[1];
    if (g_str_equal(word, "--version")) {
        printf("siglogic %s\n", sl_version());
        return EXIT_SUCCESS;
    }
    if (!g_str_equal(word, "--help") && !g_str_equal(word, "-h") && !g_str_equal(word, "help"))
        return run_command(word, argc - 1, argv + 1, cluster);
    if (argc == 2) {
        help_print_overview(stdout);
        return EXIT_SUCCESS;
    }
    char help_option[] = "--help";
    return run_command(argv[2], 2, (char *[]){argv[2], help_option, NULL}, cluster);
}

/* A result's file would take the number of a closed stream, and get what is meant for that. */
static void occupy_closed_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

/* GLib would abort. Results are replaced only once they are complete, so leaving at once is safe.
 */
static void exit_if_out_of_memory(const char *domain, GLogLevelFlags level, const char *message,
                                  void *context)
{
    if (strstr(message, "failed to allocate") == NULL) {
        g_log_default_handler(domain, level, message, context);
        return;
    }
    (void)fputs("siglogic: out of memory; use a smaller input or fewer --threads, or allow the "
                "process more\n",
                stderr);
    _exit(EXIT_BAD_INPUT);
}

int program_run(int argc, char **argv, sl_cluster *cluster)
{
    occupy_closed_streams();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      exit_if_out_of_memory, NULL);
    int status = run_line(argc, argv, cluster);

    /* A network file system may tell of a full disk only when a file is closed. */
    bool is_written = fflush(stdout) == 0 && !ferror(stdout) && close(dup(STDOUT_FILENO)) == 0;
    if (is_written || status == EXIT_BAD_INPUT)
        return status;
    (void)fprintf(stderr, "siglogic: cannot write the output: %s\n", g_strerror(errno));
    return EXIT_BAD_INPUT;
}
