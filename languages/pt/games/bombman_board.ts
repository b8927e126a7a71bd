export default {
  rules: "Não há turnos. Ande com W, A, S e D e lance com as setas, ou use os dois controles. " +
    "Rochas e água barram você, mas não as suas bombas.\n" +
    "A bomba cai a 2 casas e explode quando o pavio acaba. Ela tira 20 de vida do adversário " +
    "na própria casa e 10 nas 8 em volta. A sua bomba tira de você a metade disso.\n" +
    "Acertos dão energia a quem lançou, e 100 de energia curam 20 de vida. Você perde com 0 " +
    "de vida. Se o tempo acabar, vence quem tiver mais vida.",
  arena: "A arena.",
  whereabouts: "{name} está na linha {row}, coluna {col}.",
  throw: "Lançar",
  "error.too_fast": "Sua próxima bomba não está pronta.",
  "error.illegal_action": "O caminho está bloqueado.",
};
