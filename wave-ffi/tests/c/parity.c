// The parity kit, without a GPU. examples/c/parity.c runs it on one.
#include "check.h"

void parity_cases(void) {
    for (uint32_t kind = 0; kind < WAVE_PARITY_KINDS; kind++) {
        wave_parity_case *parity;
        wave_parity_data data = WAVE_PARITY_DATA_INIT;
        OK(wave_parity_create(kind, 7, &parity));
        OK(wave_parity_read(parity, &data));
        CHECK(data.table_bytes == 2 * WAVE_TABLE_ROWS * 16 && (data.texel_bytes > 16) == (kind >= WAVE_PARITY_SITE));
        CHECK(data.group_count > 0 && data.point_bytes == data.group_count * 64 * 32 && data.word_bytes == 2 * data.point_bytes);

        // The words need not be aligned.
        char *room = malloc(data.word_bytes + 1), *words = memcpy(room + 1, data.expected, data.word_bytes);
        OK(wave_parity_compare(parity, words, data.word_bytes));
        words[4 * 15] ^= 1, words[data.word_bytes - 1] ^= 1;
        REFUSED(wave_parity_compare(parity, words, data.word_bytes), PARITY, "-7: padding of trochoid_");
        CHECK(strstr(wave_last_error(), "must be 0, got 1 (words[15]; 2 of "));
        free(room), wave_parity_destroy(parity);
    }
}

void bad_parity_calls(void) {
    wave_parity_case *parity = NULL;
    wave_parity_data data = WAVE_PARITY_DATA_INIT, zeroed = {0};
    REFUSED(wave_parity_create(WAVE_PARITY_KINDS, 0, &parity), VALUE, "kind must");
    REFUSED(wave_parity_create(WAVE_PARITY_OPEN, 0, NULL), NULL, "parity must");
    REFUSED(wave_parity_read(NULL, &data), NULL, "parity must");
    CHECK(parity == NULL && data.table == NULL);
    OK(wave_parity_create(WAVE_PARITY_OPEN, UINT64_MAX, &parity));
    REFUSED(wave_parity_read(parity, NULL), NULL, "data must");
    REFUSED(wave_parity_read(parity, &zeroed), SIZE, "_INIT");
    OK(wave_parity_read(parity, &data));
    REFUSED(wave_parity_compare(NULL, data.expected, data.word_bytes), NULL, "parity must");
    REFUSED(wave_parity_compare(parity, NULL, data.word_bytes), NULL, "words must");
    REFUSED(wave_parity_compare(parity, NULL, 0), VALUE, "64 for each point, got 0");
    REFUSED(wave_parity_compare(parity, data.expected, data.word_bytes / 4), VALUE, "words must be");
    REFUSED(wave_parity_compare(parity, data.expected, SIZE_MAX), VALUE, "at most");
    wave_parity_destroy(parity), wave_parity_destroy(NULL);

    char text[8192] = "";
    size_t count = 7;
    REFUSED(wave_parity_shader(5, 0, WAVE_PARITY_FUNCTION, text, sizeof text, &count), VALUE, "dialect must");
    REFUSED(wave_parity_shader(WAVE_HLSL, 4, WAVE_PARITY_FUNCTION, text, sizeof text, &count), VALUE, "flags must");
    REFUSED(wave_parity_shader(WAVE_HLSL, 0, 2, text, sizeof text, &count), VALUE, "part must");
    REFUSED(wave_parity_shader(WAVE_HLSL, 0, WAVE_PARITY_READY, text, sizeof text, &count), BUFFER, "capacity");
    REFUSED(wave_parity_shader(WAVE_HLSL, 0, WAVE_PARITY_FUNCTION, NULL, 9, &count), NULL, "text must");
    REFUSED(wave_parity_shader(WAVE_HLSL, 0, WAVE_PARITY_FUNCTION, text, sizeof text, NULL), NULL, "count must");
    CHECK(count == 7 && text[0] == 0);
    OK(wave_parity_shader(WAVE_HLSL, 0, WAVE_PARITY_FUNCTION, text, sizeof text, &count));
    CHECK(count == strlen(text) + 1 && strstr(text, "TrochoidWords trochoid_parity(int4 first") && !strstr(text, "_site_"));
}
