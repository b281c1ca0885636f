/* Lists of words in a sentence. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

/* With "or", gives "a", "a or b" or "a, b or c". `words` ends with NULL. The caller frees it. */
char *words_join(char *const *words, const char *conjunction);

#endif
