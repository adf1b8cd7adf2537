// Runs the kernel in test.metal on the file `jobs`, and writes the file `answers`.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "test.metal"

int main() {
    std::FILE *jobs = std::fopen("jobs", "rb"), *answers = std::fopen("answers", "wb");
    auto read = [&](size_t count) {
        std::vector<int4> rows(count);
        if (std::fread(rows.data(), sizeof(int4), count, jobs) != count) std::abort();
        return rows;
    };
    for (int counts[2]; std::fread(counts, sizeof counts, 1, jobs) == 1;) {
        auto table = read(2048), maps = read(counts[0]), inputs = read(2 * counts[1]);
        std::vector<TrochoidWords> words(counts[1]);
        for (int i = 0; i < counts[1]; i++) trochoid_main(table.data(), maps.data(), inputs.data(), words.data(), i);
        std::fwrite(words.data(), sizeof words[0], words.size(), answers);
    }
    return std::fclose(answers);
}
