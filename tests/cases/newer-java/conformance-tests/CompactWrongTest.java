int base = 3;

void main() { //~ contradicted
    assert List.of(1, 2).size() == base;
}
