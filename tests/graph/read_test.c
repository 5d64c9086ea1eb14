#include "graph/io/read.h"
#include "harness/suite.h"

/* `expected` is the vertex count followed by the edges by name, or a prefix of the error message. */
static void assert_parses_with_options(GraphReadOptions options, const char *path, const char *text,
                                       const char *expected) {
    g_autoptr(GError) error = nullptr;
    EdgeList *list = edge_list_parse(path, text, options, &error);
    if (!list) {
        ck_assert_msg(g_str_has_prefix(error->message, expected), "%s gives %s, not %s", text, error->message,
                      expected);
        return;
    }
    g_autoptr(Graph) graph = graph_new(list);
    g_autoptr(GString) actual = g_string_new(nullptr);
    g_string_printf(actual, "%d:", graph->vertex_count);
    for (int i = 0; i < graph->edge_count; i++) {
        g_autofree char *from = format_vertex_name(&graph->names, graph->edges[i].from);
        g_autofree char *to = format_vertex_name(&graph->names, graph->edges[i].to);
        g_string_append_printf(actual, " %s-%s", from, to);
    }
    ck_assert_msg(g_str_equal(actual->str, expected), "%s gives %s, not %s", text, actual->str, expected);
}

static void assert_parses_as(const char *path, const char *text, const char *expected) {
    assert_parses_with_options((GraphReadOptions){}, path, text, expected);
}

static void assert_parses_with_columns(const char *columns, const char *text, const char *expected) {
    assert_parses_with_options((GraphReadOptions){.columns = columns}, "g", text, expected);
}

START_TEST(every_format_gives_the_same_path) {
    static const char *const texts[] = {
        "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
        "P COL 3 2  \r\n\r\nE 1 2\r\ns 6\r\nE 2 3",
        "p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p td 3 2\n1 2\nc between\n2 3\n",
        "% METIS\n3 2\n2\n1 3\n2\n",
        "3 2 10 0\n4 2\n4 1 3\n4 2\n",
        "1 2 0.5\n2 3 1.5\n",
        "1 2 # first\n2 3\n",
        "| from | to |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n",
        "from,to,length\n-,-,km\n1,2,7\n2,3,8\n",
        "sep=;\n1;2\n2;3\n",
        "3 2 011\n5 2 9\n5 1 9 3 8\n5 2 8\n",
        "%%MatrixMarket matrix coordinate real general\n% note\n3 3 2\n1 2 .5\n2 3 1e3\n",
        "# Nodes: 3 Edges: 4\n1\t2\n2\t1\n2\t3\n3\t2\n",
        "1 2\r2 3\r",
        "id,Target,weight,Source\n7,2,0.5,1\n8,3,0.5,2\n",
        "Roads from town to town\n1 2\n2 3\n",
        "1 2 {}\n2 3 {'a': 1, 'b': 2}\n",
        "1 2 0,5\n2 3 1,5\n",
        "Roads\n\nSource;Target;km\n1;2;0,5\n;;\n2;3;7\n",
        "1 -> 2\n2 -> 3\n",
        "1 → 2\n2 → 3\n",
        "from to\n1 - 2\n2 - 3\n",
        "\tsource\ttarget\n0\t1\t2\n1\t2\t3\n",
        "\t1\t2\n\t2\t3\n",
        "\t1\t2\n2\t3\n",
        ",0,1\n0,1,2\n1,2,3\n",
        "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n",
        "1,2,7\n2,3,\n",
        "1\t2\t\n2\t3\n",
        "1,2,{}\n2,3,{'a': 1, 'b': 2}\n",
        "a,b\n\"1\", \"2\"\n2 ,3\n",
        ("Creator \"x\"\ngraph\n[ node [ id 3 ] node [ id 1 ] node [ id 2 ] directed 1\n"
         "edge [ source 1 target 2 ] edge [ source 2 target 3 ] ]"),
        ("<?xml version='1.0'?><graphml xmlns='http://graphml.graphdrawing.org/xmlns'>"
         "<graph edgedefault='undirected'><node id='1'/><node id='2'/><node id='3'/>"
         "<edge source='1' target='2'/><edge source='2' target='3'/></graph></graphml>"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_parses_as("g", texts[i], "3: 1-2 2-3");
}
END_TEST

/* Each header stands above the path 1-2-3, in the columns that the rows mark with S and T. */
START_TEST(the_header_says_which_columns_hold_the_ends) {
    static const char *const tables[][2] = {
        {"EdgeID,StartNode,EndNode", "7,S,T"},
        {"id,src_id,dst_id", "7,S,T"},
        {"weight,u,v", "0.5,S,T"},
        {"road,start,end", "High St,S,T"},
        {"road start end", "A7 S T"},
        {"Roads\nid;gene2;gene1;score", "7;S;T;0,5"},
        {"dst_ip,bytes,src_ip", "T,7,S"},
        {"weight,person,friend", "7,S,T"},
        {"Unnamed: 0,person,friend", "7,S,T"},
        {"start,end,source,target", "7,8,S,T"},
        {"source,from,to", "survey,S,T"},
        {"node1,node2,from,to", "S,T,1990,1999"},
        {"start_time,end_time,caller,callee", "9:00,9:30,S,T"},
        {"person,friend,start,end", "S,T,2020-01-01,2021-01-01"},
        {"src_ip,dst_ip,src_port,dst_port", "S,T,80,80"},
        {"id,parent_id,name", "S,T,x"},
        {"col0,col1,col2", "S,T,7"},
        {",0,1,2", "7,S,T,9"},
        {"# id,src,dst", "7,S,T"},
        {"#,from,to", "7,S,T"},
        {"# weight u v", "7 S T"},
        {"# Format: src dst", "S T 7"},
        {"id,from,to", "#7,S,T"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GString) text = g_string_new(tables[i][0]);
        for (int source = '1'; source < '3'; source++)
            for (const char *cursor = (g_string_append_c(text, '\n'), tables[i][1]); *cursor; cursor++)
                g_string_append_c(text, (char)(*cursor == 'S' && cursor[1] != 't' ? source
                                               : *cursor == 'T'                   ? source + 1
                                                                                  : *cursor));
        assert_parses_as("g", text->str, "3: 1-2 2-3");
    }
    assert_parses_as("g", "road,start,end\nHigh St,x,y\nLow St,y,z\n", "3: x-y y-z");
    assert_parses_as("g", "id,person,friend\n1,x,y\n2,y,z\n", "3: x-y y-z");
    assert_parses_as("g", "person,relation,other\nx,likes,y\ny,knows,z\n", "3: x-y y-z");
    assert_parses_as("g", "\"from\" \"to\"\n\"1\" 5 6\n\"2\" 6 7\n", "3: 5-6 6-7");
    assert_parses_as("g", "node1,node2\nnode2,node3\n", "3: node1-node2 node2-node3");
    assert_parses_as("g", "start,end\nstart,x\n", "3: start-end start-x");
}
END_TEST

START_TEST(ambiguous_columns_are_refused) {
    static const char *const texts[] = {
        "id,person,friend\n1,5,6\n2,6,7\n",
        "bridge,bank,shore\n1,1,2\n2,2,3\n",
        "match,home,away\nfinal,x,y\nsemi,y,z\n",
        "road,lanes,start,end\n1,2,5,6\n2,2,6,7\n",
        "src_ip,src_port,dst_ip,dst_port\n1,80,2,80\n",
        "e1,x,y\ne2,y,z\n",
        "0.5 1 2\n0.7 2 3\n",
        "x likes y\ny likes z\n",
        "x,likes,y\nw,hates,z\n",
        "1 likes 2\n2 likes 3\n",
        "88,1,2\n14,2,3\n53,3,1\n",
        "1,1,2\n2,1,3\n3,1,4\n",
        "1,2,3\n2,3,4\n3,4,1\n4,1,2\n",
        "1700000000 1 2\n1700000000 2 3\n1700000060 3 1\n",
        "2024-05-01,x,y\n2024-05-01,y,z\n",
        "09:30;1;2\n09:31;2;3\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_parses_as("g", texts[i], "g:1: it is ambiguous which two");
}
END_TEST

START_TEST(the_columns_option_selects_the_ends) {
    assert_parses_with_columns("1,3", "x likes y\ny likes z\n", "3: x-y y-z");
    assert_parses_with_columns("3,2", "88,1,2\n14,2,3\n", "3: 2-1 3-2");
    assert_parses_with_columns("home,Away Team", "Results\nmatch,home,away_team\nfinal,x,y\nsemi,y,z\n",
                               "3: x-y y-z");
    assert_parses_with_columns("2,3", "bridge,bank,shore\n1,5,6\n2,6,7\n", "3: 5-6 6-7");
    assert_parses_with_columns("p,q", "# t p q\n1 5 6\n2 6 7\n", "3: 5-6 6-7");
    assert_parses_with_columns("1,3", "s,p,o\nx,likes,y\ny,likes,z\n", "g:1: this row may be a header");
    assert_parses_with_columns("1,4", "1,2,3\n", "g:1: --columns names column 4");
    assert_parses_with_columns("0,1", "1,2,3\n", "g:1: --columns names column 0");
    assert_parses_with_columns("a,z", "a,b\n1,2\n", "g:1: no column is called \"z\"");
    assert_parses_with_columns("2,2", "1,2,3\n", "--columns 2,2 names one column twice");
    assert_parses_with_columns("2", "1,2,3\n", "--columns 2 must give two columns");
    assert_parses_with_columns("1,2", "p edge 2 1\ne 1 2\n", "g: --columns is for edge lists");
}
END_TEST

START_TEST(attributes_after_the_ends_are_ignored) {
    assert_parses_as("g", "1 2 3\n1 3 2\n2 3 1\n", "3: 1-2 1-3 2-3");
    assert_parses_as("g", "x y 1\nz w 2\n", "4: x-y z-w");
    assert_parses_as("g", "x y 0,5\ny z 1,5\n", "3: x-y y-z");
    assert_parses_as("g", "x,y,friend\ny,z,colleague\n", "3: x-y y-z");
    assert_parses_as("g", "\"New York\" \"O\"\"Hare\" 7\n", "2: New York-O\"Hare");
}
END_TEST

START_TEST(formulas_and_hypergraphs_are_refused) {
    assert_parses_as("g", "c formula\np cnf 3 2\n1 2 0\n2 3 0\n", "g:2: this is a Boolean formula");
    assert_parses_as("g", "p hs 3 1\n1 2 3\n", "g:1: this is a hypergraph");
    assert_parses_as("g", "p unknown 3 2\n1 2\n1 2 3\n", "g:3: this row has more than two numbers");
    assert_parses_as("g.hgr", "2 3\n1 2\n2 3\n", "g.hgr:1: by its extension this is a hypergraph");
    assert_parses_as("g.wcnf", "5 1 2 0\n5 2 5 0\n", "g.wcnf:1: by its extension this is a CNF formula");
    assert_parses_as("g.hgr", "p td 2 1\n1 2\n", "2: 1-2");
}
END_TEST

START_TEST(tgf_declares_vertices_above_its_edges) {
    static const char text[] = "3 three\n1 number one\n2\n4\n#\n1 2 a label\n2 3\n";
    assert_parses_as("g.tgf", text, "4: 1-2 2-3");
    assert_parses_as("g", text, "g:1: this row may be an edge, or a vertex of a TGF file");
    assert_parses_as("g", "1 2\n#\n2 3\n", "3: 1-2 2-3");
    assert_parses_as("g.tgf", "1\n#\n1 2\n", "g.tgf:3: an edge needs two vertices that are declared");
    assert_parses_as("g.tgf", "1 2\n2 3\n", "g.tgf:2: the line with only #");
    g_autoptr(EdgeList) list = edge_list_parse("g", text, (GraphReadOptions){.format = GRAPH_TGF}, nullptr);
    ck_assert_str_eq(list->names.labels[0], "number one");
}
END_TEST

START_TEST(gml_entities_are_decoded_once) {
    g_autoptr(EdgeList) list = edge_list_parse(
        "g",
        "graph [ node [ id 1 label \"&#233;&#x3B1;&uuml;&yuml;&quot;&amp;#233; &amp;lt; R&D &#0;&none;\" ] ]",
        (GraphReadOptions){}, nullptr);
    ck_assert_str_eq(list->names.labels[0], "éαüÿ\"&#233; &lt; R&D &#0;&none;");
}
END_TEST

START_TEST(a_header_is_not_an_edge) {
    assert_parses_as("g", "left,right\n-1,2\n2,3\n", "3: -1-2 2-3");
    assert_parses_as("g", "left right\n1.0 2.0\n2.0 3.0\n", "3: 1.0-2.0 2.0-3.0");
    assert_parses_as("g", "reader,book\n1,x\n2,x\n3,y\n", "5: 1-x 2-x 3-y");
    assert_parses_as("g", "left,right\n1,2\nleft,right\n2,3\n", "3: 1-2 2-3");
    assert_parses_as("g", "Roads\nfrom,to\nx,y\n\xEF\xBB\xBFRoads\r\nFrom,To\r\ny,z\r\n", "3: x-y y-z");
    assert_parses_as("g", "source,target,km\nx,source,1\nsource,target,2\n", "3: x-source source-target");
    assert_parses_as("g", "x,y\ny,z\n1,2\n2,x\n", "5: x-y y-z 1-2 2-x");
    assert_parses_as("g", "from,to\nx,y\ntarget,source\nz,y\n", "g:3: this row may be a header");
    assert_parses_as("g", "x,y\ny,z\nsource,target\nz,x\n", "g:3: this row may be a header");
    assert_parses_as("g", "Person 1,Person 2\nx,y\ny,z\n", "g:1: this row may be a header");
    assert_parses_as("g", "user1,user2\nuser3,user4\n", "4: user1-user2 user3-user4");
    assert_parses_as("g", "x,y\ny,z\nann,bob\nA1,A2\n", "7: x-y y-z ann-bob A1-A2");
    assert_parses_as("g", "1,2\n2,3\nleft,right\n3,4\n", "g:3: this row may be a header");
    assert_parses_as("g", "person,friend\nx,y\nperson,friend\ny,z\n", "g:1: this row may be a header");
    g_autoptr(EdgeList) list =
        edge_list_parse("g", "1,2\nleft,right\n", (GraphReadOptions){.format = GRAPH_EDGES}, nullptr);
    ck_assert_int_eq(list->edges.count, 2);
}
END_TEST

START_TEST(a_name_may_start_like_a_comment) {
    assert_parses_as("g", "from,to\n#12,#13\n# a note, with a comma\n#13,x\n", "3: #12-#13 #13-x");
    assert_parses_as("g", "issue,blocks\n#12,#13\n#13,#14\n", "3: #12-#13 #13-#14");
    assert_parses_as("g", "id from to\n1 #a #b\n2 #b #c\n", "3: #a-#b #b-#c");
    assert_parses_as("g", "#12,x\n#13,x\n", "3: #12-x #13-x");
    assert_parses_as("g", "x,y\n#12,y\n", "3: x-y #12-y");
    assert_parses_as("g", "x #c\n#c %d\n#made by hand\n", "3: x-#c #c-%d");
    assert_parses_as("g", "#source,target\n#made today, by hand\nx,y\n", "2: x-y");
    assert_parses_as("g", "#left,right\n1,2\n", "2: 1-2");
    assert_parses_as("g", "1 2\n#2 3\n", "2: 1-2");
    assert_parses_as("g", "1,2\n#2,3\n", "g:2: this row may be a comment");
    assert_parses_as("g", "x,y\n#c,y\n", "g:2: this row may be a comment");
}
END_TEST

START_TEST(names_are_kept) {
    assert_parses_as("g", "from,to\nNew York,\"Zoë, \"\"Z\"\"\"\n007,7\n", "4: New York-Zoë, \"Z\" 007-7");
    assert_parses_as("g", "90000000000 5\n5 17\n", "3: 90000000000-5 5-17");
    assert_parses_as("g", "c d\np q\ne 1\n", "6: c-d p-q e-1");
    assert_parses_as("g", "Zoe\u0308 a\nb Zo\u00EB\n", "3: Zoe\u0308-a b-Zoe\u0308");
    assert_parses_as("g", "```csv\nOrigin,Destination\nx,y\n```\n", "2: x-y");
    assert_parses_as("g", "town,neighbour,km\nx,y,7\n", "2: x-y");
    assert_parses_as("g", "p,q,NA\nx,y,7\n", "4: p-q x-y");
    assert_parses_as("g", "person,friend\nx,y\ny,z\nz,x\n", "g:1: this row may be a header");
    assert_parses_as("g", "hub 1\n1 2\n", "3: hub-1 1-2");
}
END_TEST

START_TEST(the_fast_path_agrees_with_the_general_path) {
    assert_parses_as("g", "9 1\n1 4\r\n4\t0\n04 9\n", "5: 9-1 1-4 4-0 04-9");
    assert_parses_as("g", "9;1\n1;4\n4 0;9\n4294967297;1\n", "5: 9-1 1-4 4 0-9 4294967297-1");
    assert_parses_as("g", "to,from\n1,2\n2,3\n3,4\n", "4: 2-1 3-2 4-3");
    assert_parses_as("g", "9 1\n1 4\n4 0\n0 9 7\n", "g:4: 3 columns");
    assert_parses_as("g", "9 1 7\n1 4 7\n4 0\n", "g:3: 2 columns");
    assert_parses_as("g", "p edge 3 3\ne 1 2\r\ne 2 3\r\ne 0 3\r\n", "g:4: a vertex must be from 1 to 3");
    assert_parses_as("g", "p td 3 3\n1 2\n2 3\n4294967297 3\n", "g:4: a vertex must be from 1 to 3");
}
END_TEST

START_TEST(other_notations_are_refused) {
    assert_parses_as("g", "0 1 1\n1 0 0\n1 0 0\n", "g:1: this looks like an adjacency matrix");
    assert_parses_as("g", "a;b;c\n0;1;1\n1;0;0\n1;0;0\n", "g:2: this looks like an adjacency matrix");
    assert_parses_as("g", ",a,b,c\na,0.0,1.0,1.0\nb,1.0,0.0,0.0\nc,1.0,0.0,0.0\n",
                     "g:2: this looks like an adjacency");
    assert_parses_as("g", "0 1 5\n1 2 5\n2 0 0\n", "3: 0-1 1-2 2-0");
    assert_parses_as("g", "(1, 2)\n(2, 3)\n", "g:1: this looks like pairs in brackets");
    assert_parses_as("g", "edge(a,b).\nedge(b,c).\n", "g:1: this looks like pairs in brackets");
    assert_parses_as("g", "Paris (TX),Reno (NV)\n", "2: Paris (TX)-Reno (NV)");
    assert_parses_as("g", "New York Boston\nNew York Denver\n", "g:1: it is ambiguous which two");
    assert_parses_as("g", "1: 2 3\n2: 1 3\n3: 1 2\n", "g:1: this looks like lists of neighbours");
    assert_parses_as("g", "Reno,Austin\nParis, TX,Austin\n", "g:2: 3 columns after rows of 2");
    assert_parses_as("g", "1,2.0\n2,3.0\n", "g:1: only one of these numbers ends in .0");
    assert_parses_as("g", "1.5 2.5\n3 1\n", "4: 1.5-2.5 3-1");
    assert_parses_as("g", "u v\nx y\ny z\nz x\n", "g:1: this row may be a header");
    g_autoptr(EdgeList) list =
        edge_list_parse("g", "0 1 1\n1 0 0\n1 2 0\n", (GraphReadOptions){.format = GRAPH_EDGES}, nullptr);
    ck_assert_int_eq(list->edges.count, 3);
}
END_TEST

START_TEST(labels_follow_their_vertices) {
    g_autoptr(EdgeList) list =
        edge_list_parse("g", "graph [ node [ id 9 label \"nine\" ] node [ id 4 label \"four\" ] ]",
                        (GraphReadOptions){}, nullptr);
    ck_assert_int_eq(list->names.numbers[0], 4);
    ck_assert_str_eq(list->names.labels[0], "four");
    g_autoptr(EdgeList) xml = edge_list_parse(
        "g",
        "<graphml><key id='e' for='edge' attr.name='label'/><key id='k' for='node' attr.name='name'>"
        "<default>none</default></key><graph><node id='9'><data key='k'>a &amp; <![CDATA[<b>]]></data></node>"
        "<node id='4'/></graph></graphml>",
        (GraphReadOptions){}, nullptr);
    ck_assert_str_eq(xml->names.labels[0], "none");
    ck_assert_str_eq(xml->names.labels[1], "a & <b>");
}
END_TEST

START_TEST(nested_graphs_are_read_or_refused) {
    assert_parses_as(
        "g",
        "<graphml><graph><node id='a'><data key='k'><node id='drawing'/></data></node>"
        "<node id='group'><graph><node id='b'/><node id='c'/><edge source='b' target='c'/></graph></node>"
        "<edge source='a' target='b'/></graph></graphml>",
        "4: b-c a-b");
    assert_parses_as(
        "g",
        "<graphml><graph><node id='a'/>\n<hyperedge>\n<endpoint node='a'/></hyperedge></graph></graphml>",
        "g:2: a hyperedge");
    assert_parses_as("g", "<graphml><graph/>\n<graph/></graphml>", "g:2: a second graph");
    assert_parses_as("g", "<graphml><graph>\n<locator href='b'/></graph></graphml>",
                     "g:2: this part of the graph");
    assert_parses_as("g", "<?xml version='1.0'?>\n<gexf><graph/></gexf>", "g:2: this is not valid GraphML");
    assert_parses_as("g", "graph [ node [ id 1 ] ]\ngraph [ node [ id 2 ] ]",
                     "g:2: this belongs to a second graph");
    assert_parses_as("g", "graph [ node [ id 1\ngraph [ node [ id 2 ] ] ] ]",
                     "g:2: this belongs to a second graph");
    assert_parses_as("g", "graph [ graph [ rankdir \"LR\" ] node [ id 1 ] ]", "1:");
}
END_TEST

START_TEST(undirected_edges_keep_their_source_and_target) {
    assert_parses_as("g",
                     "# graph [\ngraph [ label \"a ]\nb\" node [ id 1 ] node [ id 2 ] node [ id 3 ]\n"
                     "edge [ source 3 target 1 ] edge [ source 1 target 2 ] directed 0]",
                     "3: 3-1 1-2");
    assert_parses_as("g",
                     "<graphml><graph edgedefault='undirected'><node id='a'/><node id='b'/><node id='c'/>"
                     "<edge target='a' source='c'/><edge source='a' target='b'/></graph></graphml>",
                     "3: c-a a-b");
}
END_TEST

START_TEST(isolated_vertices_count) {
    assert_parses_as("g.graph", "4 1\n\n3\n2\n", "4: 2-3");
    assert_parses_as("g", "p edge 5 0\n", "5:");
}
END_TEST

START_TEST(a_row_of_counts_is_not_an_edge) {
    assert_parses_as("g", "4 5\n1 2\n1 3\n1 4\n2 3\n2 4\n", "4: 1-2 1-3 1-4 2-3 2-4");
    assert_parses_as("g", "3 2\n1 2\n1 3\n", "g:1: this row may be an edge");
}
END_TEST

START_TEST(errors_are_reported_with_their_line) {
    assert_parses_as("g", "p edge 3 3\ne 1 2\ne 2 3\n",
                     "g:3: the header declares 3 edges but the file has 2");
    assert_parses_as("g", "p edge 3 1\ne 1 2\ne 2 3\n", "g:3: the header declares 1 edges");
    assert_parses_as("g", "p edge 3 2\ne 1 4\n", "g:2: a vertex must be from 1 to 3");
    assert_parses_as("g", "p edge 3 2\ne 1 2\ne 2", "g:3: the line ends");
    assert_parses_as("g", "p edge 99999999999 2\n", "g:1: the number of vertices");
    assert_parses_as("g", "e 1 2\n", "g:1: the header is missing");
    assert_parses_as("g.graph", "3 2\n2\n1 3\n", "g.graph:3: the header declares 3 vertices");
    assert_parses_as("g.graph", "3 2\n2 3\n1\n2\n", "g.graph:2: vertex 1 lists 3, but");
    assert_parses_as("g", "%%MatrixMarket matrix coordinate pattern general\n2 3 0\n",
                     "g:2: the matrix is not square");
    assert_parses_as("g", "# Nodes: 3 Edges: 4\n1 2\n", "g:2: the header declares 4 edges");
    assert_parses_as("g", "1 2\n3\n", "g:2: an edge needs two vertices");
    assert_parses_as("g", "1 2\n2 3 4 5\n", "g:2: 4 columns");
    assert_parses_as("g", "graph [\nnode [ id 1 ]\nedge [ source 1", "g:3: this is not valid GML");
    assert_parses_as("g", "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]",
                     "g:3: this is not valid GML");
    assert_parses_as("g", "<graphml>\n<graph>\n<node id=", "g:3: this is not valid GraphML");
    assert_parses_as("g", "a,b\nb,\"c\nd\"\n", "g:2: a quote is not closed");
    assert_parses_as("g", "<graphml><graph><node id='a'/>\n<edge source='a' target='b'/></graph></graphml>",
                     "g:2: this edge names the node \"b\"");
    assert_parses_as("g", "<graphml><graph><node id='a'/>\n<edge source='a'/></graph></graphml>",
                     "g:2: this is not valid GraphML");
    assert_parses_as("g", "", "g:1: the file is empty");
}
END_TEST

SUITE(graph_read, the_columns_option_selects_the_ends, attributes_after_the_ends_are_ignored,
      formulas_and_hypergraphs_are_refused, tgf_declares_vertices_above_its_edges,
      gml_entities_are_decoded_once, the_header_says_which_columns_hold_the_ends,
      ambiguous_columns_are_refused, a_header_is_not_an_edge, a_name_may_start_like_a_comment,
      every_format_gives_the_same_path, names_are_kept, other_notations_are_refused,
      the_fast_path_agrees_with_the_general_path, labels_follow_their_vertices, isolated_vertices_count,
      nested_graphs_are_read_or_refused, undirected_edges_keep_their_source_and_target,
      a_row_of_counts_is_not_an_edge, errors_are_reported_with_their_line)
