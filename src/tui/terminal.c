#include "tui/terminal.h"

#include "tui/signals.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

/* How long a lone Esc may be the start of another key's sequence. */
#define ESCAPE_DELAY_MS 10
#define ESCAPE 0x1b
#define DELETE 0x7f
#define MOUSE_EVENTS (BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED)
/* What ncurses sends to a terminal that has a mouse, for which terminfo has no standard name. */
#define MOUSE_OFF "\033[?1006;1000l"

static struct {
    SCREEN *screen;
    FILE *keyboard;
    bool has_colour, uses_mouse;
    /* A signal handler cannot call ncurses, so what it needs is kept ready. */
    struct termios shell_modes;
    GString *farewell;
} terminal;

static const struct {
    int code;
    const char *name;
    const char *sequence; /* What many terminals send although their terminfo says otherwise. */
} key_names[] = {
    {KEY_UP, "Up", "\033[A"},
    {KEY_DOWN, "Down", "\033[B"},
    {KEY_RIGHT, "Right", "\033[C"},
    {KEY_LEFT, "Left", "\033[D"},
    {KEY_HOME, "Home", "\033[H"},
    {KEY_HOME, "Home", "\033[1~"},
    {KEY_END, "End", "\033[F"},
    {KEY_END, "End", "\033[4~"},
    {KEY_PPAGE, "PgUp", NULL},
    {KEY_NPAGE, "PgDn", NULL},
    {KEY_F(1), "F1", NULL},
    {KEY_BTAB, "Shift-Tab", NULL},
    {'\t', "Tab", NULL},
    {' ', "Space", NULL},
    {ESCAPE, "Esc", NULL},
    {'\n', "Enter", NULL},
    {KEY_ENTER, "Enter", NULL},
    {KEY_DC, "Delete", NULL},
    {KEY_BACKSPACE, "Backspace", NULL},
    {'\b', "Backspace", NULL},
    {DELETE, "Backspace", NULL},
};

bool terminal_is_available(void)
{
    const char *type = g_getenv("TERM");

    return isatty(STDOUT_FILENO) && type && *type && !g_str_equal(type, "dumb");
}

static void restore_in_emergency(void)
{
    if (write(STDOUT_FILENO, terminal.farewell->str, terminal.farewell->len) >= 0)
        tcsetattr(STDOUT_FILENO, TCSANOW, &terminal.shell_modes);
    terminal.farewell->len = 0;
}

/* A failed assertion prints before it aborts, and the message must outlive our screen. */
static void print_last_words(const char *message)
{
    restore_in_emergency();
    fputs(message, stderr);
}

static int add_to_farewell(int byte)
{
    g_string_append_c(terminal.farewell, (char)byte);
    return byte;
}

static void compose_farewell(void)
{
    const char *strings[] = {key_mouse ? MOUSE_OFF : NULL, exit_attribute_mode, cursor_normal,
                             keypad_local, exit_ca_mode};

    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        if (strings[i])
            tputs(strings[i], 1, add_to_farewell);
}

static void set_up_colours(void)
{
    const char *no_color = g_getenv("NO_COLOR");

    if ((no_color && *no_color) || !has_colors() || start_color() == ERR)
        return;
    terminal.has_colour = use_default_colors() == OK;
    for (int role = 0; role < ROLE_COUNT; role++)
        init_pair((short)(role + 1), (short)theme_colour(role, COLORS), DEFAULT_COLOUR);
}

static void set_up_keyboard(void)
{
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    mouseinterval(0);
    set_escdelay(ESCAPE_DELAY_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(key_names); i++)
        if (key_names[i].sequence && key_defined(key_names[i].sequence) == 0)
            define_key(key_names[i].sequence, key_names[i].code);
}

bool terminal_open(GError **error)
{
    terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!terminal.keyboard) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot read keys from /dev/tty: %s",
                    g_strerror(errno));
        return false;
    }
    /* Any other category would change how numbers are read and written. */
    setlocale(LC_CTYPE, "");
    tcgetattr(STDOUT_FILENO, &terminal.shell_modes);
    terminal.farewell = g_string_new(NULL);
    /* First, or ncurses would install handlers of its own. */
    signals_catch(restore_in_emergency);
    terminal.screen = newterm(NULL, stdout, terminal.keyboard);
    if (!terminal.screen) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "the terminal type '%s' is unknown here; try TERM=xterm-256color",
                    g_getenv("TERM"));
        terminal_close();
        return false;
    }
    compose_farewell();
    g_set_printerr_handler(print_last_words);
    set_up_colours();
    set_up_keyboard();
    curs_set(0);
    return true;
}

static void leave_screen(void)
{
    endwin();
}

void terminal_close(void)
{
    if (terminal.screen) {
        leave_screen();
        delscreen(terminal.screen);
    }
    g_set_printerr_handler(NULL);
    signals_release();
    g_string_free(terminal.farewell, TRUE);
    if (terminal.keyboard != stdin)
        fclose(terminal.keyboard);
    memset(&terminal, 0, sizeof terminal);
}

void terminal_fit(struct grid *grid)
{
    struct winsize size = {0};

    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    if (size.ws_row > 0 && size.ws_col > 0 && is_term_resized(size.ws_row, size.ws_col))
        resize_term(size.ws_row, size.ws_col);
    grid->charset = glyph_locale_charset();
    grid_reset(grid, COLS, LINES);
}

static void show_cell(const struct cell *cell, int x, int y)
{
    enum role role = cell->style & STYLE_ROLE_MASK;
    bool is_coloured = terminal.has_colour && theme_colour(role, COLORS) != DEFAULT_COLOUR;
    wchar_t characters[CELL_CHARACTERS + 1] = {0};
    attr_t attributes = A_NORMAL;
    cchar_t complex;

    if (cell->style & STYLE_BOLD)
        attributes |= A_BOLD;
    if (cell->style & STYLE_REVERSE)
        attributes |= A_REVERSE;
    if (role == ROLE_FAINT && !is_coloured)
        attributes |= A_DIM;
    for (int i = 0; i < CELL_CHARACTERS; i++)
        characters[i] = (wchar_t)cell->characters[i];
    setcchar(&complex, characters, attributes, (short)(is_coloured ? role + 1 : 0), NULL);
    mvadd_wch(y, x, &complex);
}

void terminal_show(const struct grid *grid)
{
    erase();
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const struct cell *cell = grid_cell(grid, x, y);

            if (cell->width > 0)
                show_cell(cell, x, y);
        }
    }
    refresh();
}

void terminal_use_mouse(bool is_used)
{
    if (terminal.uses_mouse != is_used)
        mousemask(is_used ? MOUSE_EVENTS : 0, NULL);
    terminal.uses_mouse = is_used;
}

void terminal_forget_screen(void)
{
    clearok(curscr, TRUE);
}

static struct terminal_event key_event(int code)
{
    struct terminal_event event = {.kind = TERMINAL_KEY};

    if (code < ' ')
        g_snprintf(event.key, sizeof event.key, "Ctrl-%c", code + '@');
    else if (code <= '~')
        event.key[0] = (char)code;
    for (size_t i = 0; i < G_N_ELEMENTS(key_names); i++)
        if (key_names[i].code == code)
            g_strlcpy(event.key, key_names[i].name, sizeof event.key);
    return event;
}

static struct terminal_event character_event(gunichar character)
{
    struct terminal_event event = {.kind = TERMINAL_KEY};

    g_unichar_to_utf8(character, event.key);
    return event;
}

static struct terminal_event mouse_event(void)
{
    struct terminal_event event = {.kind = TERMINAL_IDLE};
    MEVENT mouse;

    if (getmouse(&mouse) != OK || !(mouse.bstate & MOUSE_EVENTS))
        return event;
    event.kind = mouse.bstate & BUTTON1_PRESSED ? TERMINAL_CLICK : TERMINAL_WHEEL;
    event.x = mouse.x;
    event.y = mouse.y;
    event.direction = mouse.bstate & BUTTON5_PRESSED ? 1 : -1;
    return event;
}

static struct terminal_event take_event(void)
{
    int signal = signals_take();

    if (signal == SIGWINCH)
        return (struct terminal_event){.kind = TERMINAL_RESIZE};
    if (signal == SIGTSTP)
        return (struct terminal_event){.kind = TERMINAL_SUSPEND};
    if (signal)
        return (struct terminal_event){.kind = TERMINAL_END, .signal = signal};

    wint_t code = 0;
    int status = get_wch(&code);
    if (status == ERR)
        return (struct terminal_event){.kind = TERMINAL_IDLE};
    if (status == KEY_CODE_YES && code == KEY_MOUSE)
        return mouse_event();
    return status == OK && code > DELETE ? character_event(code) : key_event((int)code);
}

struct terminal_event terminal_wait(int descriptor, int timeout_ms)
{
    struct pollfd watched[] = {{fileno(terminal.keyboard), POLLIN, 0}, {descriptor, POLLIN, 0}};
    /* ncurses may hold keys that it has read already, of which poll knows nothing. */
    struct terminal_event event = take_event();

    if (event.kind != TERMINAL_IDLE)
        return event;
    signals_poll(watched, G_N_ELEMENTS(watched), timeout_ms);
    if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL))
        return (struct terminal_event){.kind = TERMINAL_END, .signal = SIGHUP};
    return take_event();
}

void terminal_suspend(void)
{
    signals_stop(leave_screen);
    terminal_forget_screen();
}
