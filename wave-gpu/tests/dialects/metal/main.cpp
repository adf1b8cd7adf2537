// Runs one query, by its number, on the file `jobs` and writes the file `answers`.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "host.h"
#include "trochoid.h"

int main(int, char **arguments) {
    std::FILE *jobs = std::fopen("jobs", "rb"), *answers = std::fopen("answers", "wb");
    auto read = [&](size_t count) {
        std::vector<int4> rows(count);
        if (std::fread(rows.data(), sizeof(int4), count, jobs) != count) std::abort();
        return rows;
    };
    for (int counts[2]; std::fread(counts, sizeof counts, 1, jobs) == 1;) {
        auto table = read(2048), maps = read(counts[0]), inputs = read(2 * counts[1]);
        TrochoidHost host = {table.data(), maps.data()};
        for (int i = 0; i < counts[1]; i++) {
            int4 a = inputs[2 * i], b = inputs[2 * i + 1];
            int w[16];
            switch (std::atoi(arguments[1])) {
#include "queries.h"
            }
            std::fwrite(w, sizeof w, 1, answers);
        }
    }
    return std::fclose(answers);
}
