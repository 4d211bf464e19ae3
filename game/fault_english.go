package game

// english words every fault, by its code.
var english = map[string]string{
	// Moves that the rules don't allow.
	"no_animal":       "there is no {side|e=elephant|r=rhino} on {cell}",
	"reserve_empty":   "all five {side|e=elephants|r=rhinos} are on the board already",
	"enter_edge":      "an animal enters at the edge, and {cell} is not on it",
	"occupied":        "{cell} is not empty",
	"blocked":         "{cell} is blocked",
	"not_beside":      "a step goes one cell north, east, south or west, and {from} to {to} does not",
	"same_facing":     "the {side|e=elephant|r=rhino} already faces {facing|N=north|E=east|S=south|W=west}",
	"withdraw_edge":   "an animal withdraws from the edge, and {cell} is not on it",
	"exit_used":       "the {side|e=elephants|r=rhinos} have already used their one exit",
	"no_entry_push":   "in this game an animal may not enter by pushing",
	"entry_inward":    "an animal that pushes its way onto {cell} must face inward",
	"nothing_to_push": "there is nothing ahead to push",
	"push_blocked":    "nothing can be pushed onto {cell}, which is blocked",
	"push_opposed":    "a push needs strength 1, and the animals facing it leave {strength}",
	"push_weak":       "{rocks|1=one rock needs|2=two rocks need|three rocks need} strength {rocks}, and this push has {strength}",
	"game_over":       "the game is over",

	// Notation.
	"bad_move":           "“{text}” is not a move; moves look like @a1N, a1a2E, a1S, a1@ or a1x",
	"no_facing":          "“{text}” lacks a facing: N, E, S or W",
	"no_cell":            "there is no cell {cell}",
	"bad_side":           "a side is e or r, not “{text}”",
	"position_fields":    "a position looks like ...../...../.ooo./...../..... e - 0",
	"position_ranks":     "a position has 5 ranks with / between them, and this one has {n}",
	"position_rank":      "a rank has 5 cells, and rank {rank} has {n}",
	"position_letter":    "“{text}” is not a piece; use a dot, o, NESW or nesw",
	"position_withdrawn": "the third field of a position is -, e, r or er, not “{text}”",
	"position_ply":       "the ply is a whole number from 0 to {max}, not “{text}”",
	"position_rocks":     "a game needs one to three rocks, and this position has {n}",
	"position_animals":   "there are only five {side|e=elephants|r=rhinos}, and this position has {n}",

	// Rules.
	"unknown_rule":  "no rule is called {name}",
	"rules_object":  "rules are a JSON object of blocked, blockedPlies, oneExit and entryPush",
	"rule_switch":   "{name} is true or false",
	"blocked_list":  "blocked takes a list of cells, such as c1 and c5",
	"blocked_count": "at most {max} cells can be blocked, not {n}",
	"blocked_plies": "blockedPlies is a number of plies, or 0 for the whole game, not “{text}”",
	"blocked_piece": "{cell} cannot be blocked while a piece stands on it",

	// Records.
	"at_line":             "line {line}: {cause}",
	"at_move":             "line {line}, {move}: {cause}",
	"at_ply":              "ply {ply}, {move}: {cause}",
	"record_size":         "a record may be at most {max} KiB",
	"record_moves":        "a record may hold at most {max} moves",
	"record_not_text":     "this is not a text file; save the record as plain text",
	"record_empty":        "there is no game here: no tags, and no moves such as @b1N",
	"record_tag":          "a tag looks like [Elephants \"Ada\"], on one line of at most {max} bytes",
	"record_tags":         "a record may hold at most {max} tags",
	"record_tag_name":     "no tag is called {name}; its value belongs in a {meant} tag",
	"record_tag_twice":    "the {name} tag on line {line} says something else; keep one of them",
	"record_comment":      "the comment that starts with {mark} is never closed",
	"record_second_game":  "a second game starts here, and a record holds only one",
	"record_numbering":    "the number {n} is out of step, so a move is missing or extra before it",
	"record_result":       "a result is 1-0, 0-1, 1/2-1/2 or *, not “{text}”",
	"record_result_moves": "the moves give {result}, not {stated}",
	"record_result_twice": "the result is given as both {result} and {stated}",
}
