/*
 * GLib refers to the database of users, which a static program can only reach by loading the shared
 * C library that it was built with. siglogic never asks for a user, so its database is empty.
 */
#include <pwd.h>
#include <stddef.h>

#include <glib.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
struct passwd *getpwuid(G_GNUC_UNUSED uid_t user)
{
    return NULL;
}

int getpwuid_r(G_GNUC_UNUSED uid_t user, G_GNUC_UNUSED struct passwd *entry,
               G_GNUC_UNUSED char *room, G_GNUC_UNUSED size_t size, struct passwd **found)
{
    *found = NULL;
    return 0;
}

int getpwnam_r(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED struct passwd *entry,
               G_GNUC_UNUSED char *room, G_GNUC_UNUSED size_t size, struct passwd **found)
{
    *found = NULL;
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
