int base = 2;

void main() {
    assert List.of(1, 2).size() == base;
}
