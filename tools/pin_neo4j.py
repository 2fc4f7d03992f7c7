"""Print the jars of a Neo4j release with their SHA-256 sums, for relgraph/store/server/jars.txt.

python tools/pin_neo4j.py 5.26.30 5.24.0 > relgraph/store/server/jars.txt
"""

import hashlib
import sys

import jgo

server, browser = sys.argv[1:]
print(f"# Neo4j {server} and Browser {browser}, in class path order. Made by tools/pin_neo4j.py.")
for jar in jgo.resolve(f"org.neo4j:neo4j:{server}+org.neo4j.client:neo4j-browser:{browser}"):
    if jar.packaging == "jar":
        sha256 = hashlib.sha256(jar.resolve().read_bytes()).hexdigest()
        print(f"{sha256} {jar.groupId}:{jar.artifactId}:{jar.version}:{jar.classifier}")
