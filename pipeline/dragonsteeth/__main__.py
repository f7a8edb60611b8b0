from dragonsteeth.cli import main

main()
