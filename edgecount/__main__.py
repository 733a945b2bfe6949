from edgecount.cli.app import main

main()
