/** What schools' systems call things, in English, Portuguese and Chinese. */
import { searchKey } from "../../protocol/names.ts";

const oneOf = (words: string): RegExp => new RegExp(`^(${words})$`);

export const FIRST_NAME = oneOf("(first|given) ?name|first|name|(primeiro )?nome|名字?");
export const LAST_NAME = oneOf("(last|family|sur) ?name|last|sobrenome|apelido|姓氏?");
/** Columns that hold a whole name, the likeliest first. */
export const NAMES = [
  "(full|student|player|robot|display) ?names?|nome (completo|d[oae] (alun[oa]|estudante))|(学生)?姓名",
  "names?|nomes?|名字",
  "(student|player|alun[oa]|estudante)s?|学生",
  "user ?names?|(user|login|usuario)s?|nome d[oe] usuario|用户名",
].map(oneOf);
export const EMAIL = oneOf("e ?mail( address)?|endereco de e ?mail|(电子)?邮[箱件](地址)?");
/** Columns that tell students apart, the likeliest first. A place in the list, `Nº`, does not. */
export const NUMBERS = [
  "(student|sis user) ?(id|number|no)|id ?number|((numero|no?) (de )?)?matricula|ra|" +
  "numero (de identificacao|usp|d[eo] aluno)|学号|学籍号",
  "(user ?)?id",
].map(oneOf).concat(EMAIL);
export const PASSWORD = oneOf("password|senha|密码");
/** How a row begins that is about the class, or about the student whom Canvas makes up. */
export const NO_STUDENT = oneOf(
  "points( possible)?|pontos( possiveis)?|dat[ae]|(class |overall )?average|media( da turma| geral)?|" +
    "(sub|grand )?total( geral| de alunos| students)? ?\\d*|student, test|test student|[合总]计|平均分?",
);

export function headingKey(cell: string): string {
  return searchKey(cell.slice(0, 100).replace(/[_-]/g, " ").replace(/[*:：#.°]|\(a\)/g, ""));
}

export function meansName(key: string): boolean {
  return [...NAMES, FIRST_NAME, LAST_NAME].some((pattern) => pattern.test(key));
}
